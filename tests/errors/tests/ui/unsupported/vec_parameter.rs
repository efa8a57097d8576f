use shades_core::prelude::*;

#[shader]
fn first(values: &Vec<f32>) -> f32 {
    values[0]
}

fn main() {}
