use shades_core::prelude::*;

#[shader]
fn diagonal(side: f32) -> f32 {
    2.0.sqrt() * side
}

fn main() {}
