use shades_core::prelude::*;

#[shader]
struct Power(f32);

impl core::iter::Sum<f32> for Power {
    fn sum<I: Iterator<Item = f32>>(items: I) -> Self {
        Self(items.sum())
    }
}

#[shader]
fn total(colours: &[Vec3]) -> Power {
    colours.iter().map(|colour| colour.x).sum()
}

fn main() {}
