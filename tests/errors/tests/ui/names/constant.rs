use shades_core::prelude::*;

const GAMMA: f32 = 2.2;

#[shader]
fn encode(level: f32) -> f32 {
    level.powf(GAMA)
}

fn main() {}
