use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3) -> Vec3 {
    colour * 2.0
}

fn main() {}
