use shades_core::prelude::*;

#[shader(geometry)]
fn geometry(corners: [Vec4; 3], _: &mut LineStrip<Vec4, 2>) -> Vec4 {
    corners[0]
}

fn main() {}
