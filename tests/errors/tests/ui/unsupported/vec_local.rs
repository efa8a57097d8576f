use shades_core::prelude::*;

#[shader]
fn first(x: f32) -> f32 {
    let mut values = Vec::new();
    values.push(x);
    values[0]
}

fn main() {}
