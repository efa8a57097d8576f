use shades_core::prelude::*;

#[shader(vertex)]
fn vertex(#[location(0, component = 2)] at: Vec2) -> Vec4 {
    at.xyxy()
}

fn main() {}
