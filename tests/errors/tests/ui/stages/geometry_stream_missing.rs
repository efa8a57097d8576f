use shades_core::prelude::*;

#[shader(geometry)]
fn geometry(_: [Vec4; 3]) {}

fn main() {}
