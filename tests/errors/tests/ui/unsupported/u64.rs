use shades_core::prelude::*;

#[shader]
fn high_bits(a: u32, b: u32) -> u32 {
    ((a as u64 * b as u64) >> 32) as u32
}

fn main() {}
