use shades_core::prelude::*;

#[shader]
fn clear(values: &[f32]) {
    values[0] = 0.0;
}

fn main() {}
