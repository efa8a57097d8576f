use shades_core::prelude::*;

#[shader]
struct Pair<T>(T, T);

impl<T: Copy> Pair<T> {
    fn splat(value: T) -> Self {
        Self(value, value)
    }
}

#[shader]
fn first(x: f32) -> f32 {
    Pair::splat(x).0
}

fn main() {}
