use shades_core::prelude::*;

#[shader]
fn lambert(normal: Vec3, light: Vec3) -> f32 {
    normal.dot(light)
}

#[shader]
fn shade(normal: Vec3, light: Vec4) -> f32 {
    lambert(normal, light)
}

fn main() {}
