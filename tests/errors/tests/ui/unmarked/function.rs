use shades_core::prelude::*;

fn half(x: f32) -> f32 {
    x * 0.5
}

#[shader]
fn shade(x: f32) -> f32 {
    half(x) + 1.0
}

fn main() {}
