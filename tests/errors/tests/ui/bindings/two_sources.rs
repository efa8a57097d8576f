use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[uniform] #[push_constant] _tint: &Vec4) -> Vec4 {
    Vec4::ONE
}

fn main() {}
