use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(#[workgroup] _tile: &mut [f32]) {}

fn main() {}
