use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(#[uniform] colors: &[Vec4]) -> Vec4 {
    colors[0]
}

fn main() {}
