use shades_core::prelude::*;

#[shader]
fn shade(normal: Vec3, light: Vec3) -> f32 {
    dot(normal, light) * 0.5
}

fn main() {}
