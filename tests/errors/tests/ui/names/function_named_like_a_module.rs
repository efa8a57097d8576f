use shades_core::prelude::*;

mod noise {}

#[shader]
fn noise(seed: u32) -> u32 {
    seed * 31
}

fn main() {}
