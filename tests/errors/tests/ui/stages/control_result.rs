use shades_core::prelude::*;

#[shader(tess_control(3))]
fn control(corners: [Vec4; 3]) -> Vec4 {
    corners[0]
}

fn main() {}
