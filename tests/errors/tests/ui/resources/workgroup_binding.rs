use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(#[workgroup] #[binding(slot = 0)] _tile: &mut [f32; 4]) {}

fn main() {}
