use shades_core::prelude::*;

#[shader]
fn shade(x: f32) -> f32 {
    if x > 0.0 {
        let half = x * 0.5;
    }
    half
}

fn main() {}
