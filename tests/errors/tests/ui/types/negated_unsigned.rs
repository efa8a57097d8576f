use shades_core::prelude::*;

#[shader]
fn flip(id: UVec3) -> u32 {
    -id.x
}

fn main() {}
