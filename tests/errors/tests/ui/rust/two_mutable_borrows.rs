use shades_core::prelude::*;

#[shader]
fn exchange(mut values: [f32; 2]) -> [f32; 2] {
    core::mem::swap(&mut values[0], &mut values[1]);
    values
}

fn main() {}
