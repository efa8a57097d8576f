use shades_core::prelude::*;

#[shader]
mod algebra {
    pub trait Number: Copy {}
}

use algebra::Number;

#[shader]
fn pair<T: Number>(value: &T) -> (T, T) {
    (value.clone(), *value)
}

fn main() {}
