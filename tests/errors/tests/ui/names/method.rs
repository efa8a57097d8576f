use shades_core::prelude::*;

#[shader]
fn unit(normal: Vec3) -> Vec3 {
    normal.normalise()
}

fn main() {}
