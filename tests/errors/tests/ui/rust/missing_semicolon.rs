use shades_core::prelude::*;

#[shader]
fn shade(x: f32) -> f32 {
    let half = x * 0.5
    half
}

#[shader]
fn caller(x: f32) -> f32 {
    shade(x)
}

fn main() {}
