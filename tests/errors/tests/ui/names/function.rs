use shades_core::prelude::*;

#[shader]
fn lambert(normal: Vec3) -> f32 {
    normal.y
}

#[shader]
fn shade(normal: Vec3) -> f32 {
    lambret(normal)
}

fn main() {}
