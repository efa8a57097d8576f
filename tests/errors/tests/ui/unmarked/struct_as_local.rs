use shades_core::prelude::*;

struct Light {
    power: f32,
}

#[shader]
fn shade() -> f32 {
    let sun = Light { power: 1.0 };
    sun.power
}

fn main() {}
