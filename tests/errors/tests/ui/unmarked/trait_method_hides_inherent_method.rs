use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy)]
struct Light(f32);

#[shader]
impl Light {
    fn power(&self) -> f32 {
        self.0
    }
}

trait Watts {
    fn power(self) -> f32;
}

impl Watts for Light {
    fn power(self) -> f32 {
        self.0 / 683.0
    }
}

#[shader]
fn shade(light: Light) -> f32 {
    light.power()
}

fn main() {}
