use shades_core::prelude::*;

#[shader]
fn total(values: [f32; 4]) -> f32 {
    let sum = 0.0;
    for value in values {
        sum += value;
    }
    sum
}

fn main() {}
