use shades_core::prelude::*;
use std::num::Saturating;

#[shader]
fn healed(health: u32) -> u32 {
    (Saturating(health) + Saturating(10)).0
}

fn main() {}
