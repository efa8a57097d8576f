use shades_core::prelude::*;

#[shader]
fn narrow(x: f64) -> f32 {
    x as f32
}

fn main() {}
