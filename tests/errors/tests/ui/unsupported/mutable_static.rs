use shades_core::prelude::*;

static mut SEED: u32 = 1;

#[shader]
fn seed() -> u32 {
    unsafe { SEED }
}

fn main() {}
