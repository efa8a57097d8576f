use shades_core::prelude::*;

#[shader]
enum Shape {
    Dot,
    Ball(f32),
}

use Shape::*;

#[shader]
fn radius(shape: Shape) -> f32 {
    match shape {
        Dot => 0.0,
        Ball(radius, height) => radius,
    }
}

fn main() {}
