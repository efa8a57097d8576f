use shades_core::prelude::*;

struct Light {
    power: f32,
}

#[shader]
struct Scene {
    sun: Light,
}

fn main() {}
