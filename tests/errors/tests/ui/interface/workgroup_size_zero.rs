use shades_core::prelude::*;

#[shader(compute(8, 0))]
fn kernel() {}

fn main() {}
