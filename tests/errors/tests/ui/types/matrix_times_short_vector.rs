use shades_core::prelude::*;

#[shader]
fn project(transform: Mat4, position: Vec3) -> Vec4 {
    transform * position
}

fn main() {}
