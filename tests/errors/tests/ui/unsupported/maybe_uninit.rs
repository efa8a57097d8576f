use shades_core::prelude::*;
use std::mem::MaybeUninit;

#[shader]
fn same(x: f32) -> f32 {
    unsafe { MaybeUninit::new(x).assume_init() }
}

fn main() {}
