use shades_core::prelude::*;

#[shader]
struct Meters(f32);

impl From<f32> for Meters {
    fn from(value: f32) -> Self {
        Self(value)
    }
}

#[shader]
fn height(value: f32) -> Meters {
    value.into()
}

fn main() {}
