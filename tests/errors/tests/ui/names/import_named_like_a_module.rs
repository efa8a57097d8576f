use shades_core::prelude::*;

#[shader]
mod fbm {
    pub fn fbm(seed: u32) -> u32 {
        seed * 31
    }
}

use fbm::*;

#[shader]
fn terrain() -> u32 {
    fbm(7)
}

fn main() {}
