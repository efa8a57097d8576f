use shades_core::prelude::*;

#[shader]
fn shade(mut color: Vec3, light: Vec4) -> Vec3 {
    color += light;
    color
}

fn main() {}
