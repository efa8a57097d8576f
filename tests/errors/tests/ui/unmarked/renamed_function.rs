use shades_core::prelude::*;

use std::cmp::min as least;

#[shader]
fn capped(count: u32) -> u32 {
    least(count, 8)
}

fn main() {}
