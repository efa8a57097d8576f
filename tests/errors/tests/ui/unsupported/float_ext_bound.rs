use shades_core::prelude::*;

#[shader]
fn mixed<T: FloatExt>(from: T, to: T, weight: T) -> T {
    from.lerp(to, weight)
}

fn main() {}
