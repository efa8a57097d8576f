use shades_core::prelude::*;

#[shader(compute(64, 64))]
fn kernel() {}

fn main() {}
