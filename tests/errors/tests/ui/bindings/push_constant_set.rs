use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[push_constant] #[binding(set = 1)] _tint: &Vec4) -> Vec4 {
    Vec4::ONE
}

fn main() {}
