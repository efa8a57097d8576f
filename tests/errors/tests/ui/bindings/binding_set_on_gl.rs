use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[uniform] #[binding(gl, set = 1)] _tint: &Vec4) -> Vec4 {
    Vec4::ONE
}

fn main() {}
