use core::sync::atomic::AtomicU32;
use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(#[uniform] _count: &AtomicU32) {}

fn main() {}
