use shades_core::prelude::*;

#[shader]
fn brighten(color: &mut Vec3) {
    *color *= 2.0;
}

#[shader]
fn shade(color: Vec3) {
    brighten(color);
}

fn main() {}
