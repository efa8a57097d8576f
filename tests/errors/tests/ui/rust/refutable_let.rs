use shades_core::prelude::*;

#[shader]
fn distance(hit: Option<f32>) -> f32 {
    let Some(distance) = hit;
    distance
}

fn main() {}
