use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(tint: &Vec4) -> Vec4 {
    *tint
}

fn main() {}
