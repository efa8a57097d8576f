use shades_core::prelude::*;

#[shader]
fn limit(x: f32) -> f32 {
    x.clamp(0.0)
}

fn main() {}
