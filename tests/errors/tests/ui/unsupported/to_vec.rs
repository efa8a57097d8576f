use shades_core::prelude::*;

#[shader]
fn first(weights: &[f32]) -> f32 {
    let copy = weights.to_vec();
    copy[0] * copy.len() as f32
}

fn main() {}
