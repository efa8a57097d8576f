use core::sync::atomic::AtomicU32;
use shades_core::prelude::*;

#[shader(compute(1))]
fn stage() {
    let _count = AtomicU32::new(0);
}

fn main() {}
