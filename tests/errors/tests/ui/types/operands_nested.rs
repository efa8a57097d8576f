use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3, uv: Vec2) -> f32 {
    (color.abs() * uv.fract() + 1.0).length()
}

fn main() {}
