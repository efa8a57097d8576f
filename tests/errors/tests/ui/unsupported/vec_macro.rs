use shades_core::prelude::*;

#[shader]
fn first(x: f32) -> f32 {
    let values = vec![x, 1.0];
    values[0]
}

fn main() {}
