use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3, uv: Vec2) -> Vec3 {
    color + uv
}

fn main() {}
