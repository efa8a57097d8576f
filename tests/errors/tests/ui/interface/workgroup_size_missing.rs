use shades_core::prelude::*;

#[shader(compute)]
fn kernel() {}

fn main() {}
