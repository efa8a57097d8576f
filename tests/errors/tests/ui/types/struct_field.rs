use shades_core::prelude::*;

#[shader]
struct Light {
    color: Vec3,
    power: f32,
}

#[shader]
fn sun(color: Vec3) -> Light {
    Light { color, power: color.abs() }
}

fn main() {}
