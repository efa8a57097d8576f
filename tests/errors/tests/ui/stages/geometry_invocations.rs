use shades_core::prelude::*;

#[shader(geometry(invocations = 0))]
fn geometry(_: [Vec4; 3], _: &mut LineStrip<Vec4, 2>) {}

fn main() {}
