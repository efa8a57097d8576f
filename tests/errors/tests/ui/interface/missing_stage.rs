use shades_core::prelude::*;

#[shader]
fn fragment(#[uniform] tint: &Vec4) -> Vec4 {
    *tint
}

fn main() {}
