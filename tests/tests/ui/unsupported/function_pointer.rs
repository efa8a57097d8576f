use shades_core::prelude::*;

#[shader]
fn apply(curve: fn(f32) -> f32, x: f32) -> f32 {
    curve(x)
}

fn main() {}
