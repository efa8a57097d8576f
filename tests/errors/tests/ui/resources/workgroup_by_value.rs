use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(#[workgroup] _tile: [f32; 4]) {}

fn main() {}
