use shades_core::prelude::*;

struct Light {
    power: f32,
}

#[shader]
fn shade(light: &Light) -> f32 {
    light.power
}

fn main() {}
