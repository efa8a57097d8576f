use shades_core::prelude::*;

#[shader(geometry)]
fn geometry(_: [Vec4; 3], _: &mut LineStrip<Vec3, 2>) {}

fn main() {}
