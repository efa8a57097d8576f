use shades_core::prelude::*;

#[shader]
fn positives(values: [f32; 3]) -> usize {
    values.iter().filter(|value| value > 0.0).count()
}

fn main() {}
