use shades_core::prelude::*;

#[shader(vertex)]
fn vertex(position: Vec4) -> Vec4 {
    LineStrip::<Vec4, 2>::new().emit(position);
    position
}

fn main() {}
