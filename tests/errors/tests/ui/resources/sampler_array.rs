use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(_samplers: &[Sampler; 2]) {}

fn main() {}
