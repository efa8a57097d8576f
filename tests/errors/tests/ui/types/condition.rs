use shades_core::prelude::*;

#[shader]
fn step(x: f32) -> f32 {
    if x.floor() { 1.0 } else { 0.0 }
}

fn main() {}
