use shades_core::prelude::*;

#[shader]
fn half(x: f32) -> f32 {
    x * 0.5
}

#[shader]
fn shade(x: f32) -> f32 {
    half(x, 2.0)
}

fn main() {}
