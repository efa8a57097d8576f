use shades_core::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering};

static HITS: AtomicU32 = AtomicU32::new(0);

#[shader]
fn hit() -> u32 {
    HITS.fetch_add(1, Ordering::Relaxed)
}

fn main() {}
