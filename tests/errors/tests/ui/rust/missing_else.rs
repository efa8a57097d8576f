use shades_core::prelude::*;

#[shader]
fn shade(x: f32) -> f32 {
    if x > 0.0 {
        x.sqrt()
    }
}

fn main() {}
