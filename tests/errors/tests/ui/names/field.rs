use shades_core::prelude::*;

#[shader]
struct Light {
    color: Vec3,
}

#[shader]
fn shade(light: &Light) -> Vec3 {
    light.colour * 2.0
}

fn main() {}
