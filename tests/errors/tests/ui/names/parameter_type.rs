use shades_core::prelude::*;

#[shader]
fn shade(color: Vector3) -> f32 {
    color.x
}

fn main() {}
