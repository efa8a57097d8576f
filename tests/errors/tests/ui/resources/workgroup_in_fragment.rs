use shades_core::prelude::*;

#[shader(fragment)]
fn stage(#[workgroup] _tile: &mut [f32; 4]) {}

fn main() {}
