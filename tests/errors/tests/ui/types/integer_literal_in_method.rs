use shades_core::prelude::*;

#[shader]
fn lambert(normal: Vec3) -> f32 {
    normal.y.max(0)
}

fn main() {}
