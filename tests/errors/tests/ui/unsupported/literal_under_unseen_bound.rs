use shades_core::prelude::*;

#[shader]
struct Tagged<T, I: Iterator>(T, I);

#[shader]
fn tagged<T>(tag: T) -> Tagged<T, impl Iterator<Item = u32>> {
    Tagged(tag, 1..)
}

fn main() {}
