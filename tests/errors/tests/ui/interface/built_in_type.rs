use shades_core::prelude::*;

#[shader(compute(64))]
fn kernel(#[builtin(global_invocation_id)] id: u32) {}

fn main() {}
