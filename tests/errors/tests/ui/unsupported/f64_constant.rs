use shades_core::prelude::*;

#[shader]
fn turn() -> f32 {
    core::f64::consts::TAU as f32
}

fn main() {}
