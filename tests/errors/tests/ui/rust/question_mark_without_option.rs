use shades_core::prelude::*;

#[shader]
fn unwrapped(hit: Option<f32>) -> f32 {
    hit?
}

fn main() {}
