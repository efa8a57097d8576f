use shades_core::prelude::*;

#[shader]
struct Light {
    power: f32,
}

#[shader]
impl Light {
    fn power() -> f32 {
        self.power
    }
}

fn main() {}
