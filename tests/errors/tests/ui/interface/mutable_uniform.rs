use shades_core::prelude::*;

#[shader(compute(1))]
fn kernel(#[uniform] count: &mut u32) {
    *count += 1;
}

fn main() {}
