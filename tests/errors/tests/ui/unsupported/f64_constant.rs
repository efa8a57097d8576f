use shades_core::prelude::*;

#[shader]
fn turn() -> f32 {
    let turn = core::f64::consts::TAU;
    turn as f32
}

fn main() {}
