use shades_core::prelude::*;

#[shader(geometry)]
fn geometry(_: [Vec4; 3], _: &mut [Vec4; 4]) {}

fn main() {}
