use shades_core::prelude::*;

#[shader]
fn flatten(position: Vec3) -> Vec2 {
    position.xy
}

fn main() {}
