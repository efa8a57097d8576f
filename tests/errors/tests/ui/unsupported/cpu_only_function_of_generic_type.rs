use shades_core::prelude::*;

#[shader]
fn rest(values: core::slice::Iter<'_, f32>) -> f32 {
    core::slice::Iter::as_slice(&values)[0]
}

fn main() {}
