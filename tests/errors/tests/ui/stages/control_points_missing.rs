use shades_core::prelude::*;

#[shader(tess_control)]
fn control(_: [Vec4; 3]) {}

fn main() {}
