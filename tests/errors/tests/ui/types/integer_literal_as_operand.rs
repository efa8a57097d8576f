use shades_core::prelude::*;

#[shader]
fn double(color: Vec3) -> f32 {
    color.x * 2
}

fn main() {}
