use shades_core::prelude::*;

#[shader]
struct Light {
    power: f32,
}

impl Light {
    fn new(power: f32) -> Self {
        Self { power }
    }
}

#[shader]
fn sun() -> Light {
    Light::new(1.0)
}

fn main() {}
