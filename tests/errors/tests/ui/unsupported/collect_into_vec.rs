use shades_core::prelude::*;

#[shader]
fn lit(powers: &[f32]) -> usize {
    powers.iter().filter(|power| **power > 0.0).collect::<Vec<_>>().len()
}

fn main() {}
