use shades_core::prelude::*;
use std::num::NonZeroU32;

#[shader]
fn wrapped(index: u32, count: NonZeroU32) -> u32 {
    index % count.get()
}

fn main() {}
