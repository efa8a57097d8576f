use shades_core::prelude::*;

#[shader]
struct Brightest(f32);

impl FromIterator<f32> for Brightest {
    fn from_iter<I: IntoIterator<Item = f32>>(items: I) -> Self {
        Self(items.into_iter().fold(0.0, f32::max))
    }
}

#[shader]
fn brightest(colours: &[Vec3]) -> Brightest {
    colours.iter().map(|colour| colour.x).collect()
}

fn main() {}
