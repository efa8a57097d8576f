use shades_core::prelude::*;

#[shader]
fn taps() -> usize {
    let weights = [0.25, 0.5, 0.25];
    weights.to_vec().len()
}

fn main() {}
