use shades_core::prelude::*;

#[shader]
struct Meters(f32);

impl core::ops::Add for Meters {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[shader]
fn total(a: Meters, b: Meters) -> Meters {
    a + b
}

fn main() {}
