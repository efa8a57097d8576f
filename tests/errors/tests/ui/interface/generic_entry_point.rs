use shades_core::prelude::*;

#[shader(compute(64))]
fn kernel<const N: usize>(#[storage] values: &mut [f32; N]) {
    values[0] = 1.0;
}

fn main() {}
