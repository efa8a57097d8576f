use shades_core::prelude::*;

mod common {
    pub use std::cmp::min as least;
}

use common::least;

#[shader]
fn capped(count: u32) -> u32 {
    least(count, 8)
}

fn main() {}
