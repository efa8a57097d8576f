use shades_core::prelude::*;

#[shader]
fn scaled(by: f32) -> f32 {
    let scale = |x: f32| x * by;
    scale(1.0, 2.0)
}

fn main() {}
