use shades_core::prelude::*;

#[shader(vertex)]
fn vertex(#[instance(2)] position: Vec4) -> Vec4 {
    position
}

fn main() {}
