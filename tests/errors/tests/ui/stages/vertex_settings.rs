use shades_core::prelude::*;

#[shader(vertex(invariant))]
fn vertex(position: Vec4) -> Vec4 {
    position
}

fn main() {}
