use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(_albedo: &mut Texture2D) {}

fn main() {}
