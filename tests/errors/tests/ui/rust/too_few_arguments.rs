use shades_core::prelude::*;

#[shader]
fn tint(red: f32, green: f32) -> Vec3 {
    vec3(red, green)
}

fn main() {}
