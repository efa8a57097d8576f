use shades_core::prelude::*;

use std::cell::Cell;

#[shader]
fn count(x: u32) -> u32 {
    let calls = Cell::new(x);
    calls.get()
}

fn main() {}
