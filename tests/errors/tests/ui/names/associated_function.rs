use shades_core::prelude::*;

#[shader]
fn grey(level: f32) -> Vec3 {
    Vec3::spalt(level)
}

fn main() {}
