use shades_core::prelude::*;

#[shader]
fn third() -> f32 {
    let third: f64 = 1.0 / 3.0;
    third as f32
}

fn main() {}
