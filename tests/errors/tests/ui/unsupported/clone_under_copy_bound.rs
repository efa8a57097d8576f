use shades_core::prelude::*;

#[shader]
trait Number: Copy {}

#[shader]
fn pair<T: Number>(value: &T) -> (T, T) {
    (value.clone(), *value)
}

fn main() {}
