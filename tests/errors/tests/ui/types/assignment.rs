use shades_core::prelude::*;

#[shader]
fn shade(mut color: Vec3, uv: Vec2) -> Vec3 {
    color.x = uv;
    color
}

fn main() {}
