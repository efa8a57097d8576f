use shades_core::prelude::*;

#[shader]
fn shade(x: f32) -> f32 {
    if x > 1.0 {
        break;
    }
    x
}

fn main() {}
