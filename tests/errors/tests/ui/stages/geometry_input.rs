use shades_core::prelude::*;

#[shader(geometry)]
fn geometry(_: [Vec4; 5], _: &mut LineStrip<Vec4, 2>) {}

fn main() {}
