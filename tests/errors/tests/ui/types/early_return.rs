use shades_core::prelude::*;

#[shader]
fn shade(color: Vec3) -> Vec3 {
    if color.x < 0.0 {
        return 0.0;
    }
    color
}

fn main() {}
