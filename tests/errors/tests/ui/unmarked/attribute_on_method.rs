use shades_core::prelude::*;

#[shader]
struct Light {
    power: f32,
}

impl Light {
    #[shader]
    fn dimmed(&self) -> f32 {
        self.power * 0.5
    }
}

fn main() {}
