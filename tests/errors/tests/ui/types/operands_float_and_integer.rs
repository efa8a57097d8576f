use shades_core::prelude::*;

#[shader]
fn scale(x: f32, count: u32) -> f32 {
    x * count
}

fn main() {}
