use shades_core::prelude::*;

fn half(x: f32) -> f32 {
    x * 0.5
}

#[shader]
fn shade(values: [f32; 2]) -> [f32; 2] {
    values.map(half)
}

fn main() {}
