use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[uniform] #[binding(pixel, slot = 0)] _tint: &Vec4) -> Vec4 {
    Vec4::ONE
}

fn main() {}
