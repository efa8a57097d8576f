use shades_core::prelude::*;

struct Light {
    power: f32,
}

#[shader]
impl Light {
    fn power(&self) -> f32 {
        self.power
    }

    fn dimmed(&self) -> f32 {
        self.power / 2.0
    }
}

fn main() {}
