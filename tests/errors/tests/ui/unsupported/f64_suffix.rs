use shades_core::prelude::*;

#[shader]
fn third() -> f32 {
    (1.0_f64 / 3.0) as f32
}

fn main() {}
