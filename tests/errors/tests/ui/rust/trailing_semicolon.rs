use shades_core::prelude::*;

#[shader]
fn double(color: Vec3) -> Vec3 {
    color * 2.0;
}

fn main() {}
