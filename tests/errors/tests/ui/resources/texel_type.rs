use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(_heights: &Texture2D<f32>) {}

fn main() {}
