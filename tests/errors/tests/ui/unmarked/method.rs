use shades_core::prelude::*;

#[shader]
struct Light {
    power: f32,
}

impl Light {
    fn dimmed(&self) -> f32 {
        self.power * 0.5
    }
}

#[shader]
fn shade(light: &Light) -> f32 {
    light.dimmed()
}

fn main() {}
