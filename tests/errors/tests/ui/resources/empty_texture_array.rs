use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(_maps: &[Texture2D; 0]) {}

fn main() {}
