use shades_core::prelude::*;

#[shader]
fn bytes(x: f32) -> usize {
    x.to_le_bytes().len()
}

fn main() {}
