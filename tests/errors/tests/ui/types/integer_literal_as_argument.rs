use shades_core::prelude::*;

#[shader]
fn tint(red: f32) -> Vec3 {
    vec3(red, 1, 0.5)
}

fn main() {}
