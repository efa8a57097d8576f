use shades_core::prelude::*;

#[shader(compute(64))]
fn kernel() -> f32 {
    1.0
}

fn main() {}
