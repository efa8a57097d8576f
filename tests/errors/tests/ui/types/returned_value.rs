use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3) -> Vec4 {
    color.normalize() * 0.5
}

fn main() {}
