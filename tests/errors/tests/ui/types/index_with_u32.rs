use shades_core::prelude::*;

#[shader]
fn fetch(values: &[f32], id: UVec3) -> f32 {
    values[id.x]
}

fn main() {}
