use shades_core::prelude::*;

#[shader]
fn shade(normal: Vec3, light: Vec4) -> f32 {
    normal.dot(light.normalize())
}

fn main() {}
