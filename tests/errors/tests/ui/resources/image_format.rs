use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(_target: &mut Image2D<Vec4>) {}

fn main() {}
