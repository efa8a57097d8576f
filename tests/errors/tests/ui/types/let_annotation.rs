use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3) -> f32 {
    let brightness: f32 = color * 2.0;
    brightness
}

fn main() {}
