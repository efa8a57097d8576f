use shades_core::prelude::*;

#[shader]
fn twice<T: Copy>(x: T) -> T {
    x + x
}

fn main() {}
