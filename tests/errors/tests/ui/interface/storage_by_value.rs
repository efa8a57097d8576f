use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(#[storage] colors: [Vec4; 4]) -> Vec4 {
    colors[0]
}

fn main() {}
