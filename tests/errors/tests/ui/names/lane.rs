use shades_core::prelude::*;

#[shader]
fn alpha(color: Vec3) -> f32 {
    color.w.max(0.0)
}

fn main() {}
