use shades_core::prelude::*;

#[shader]
fn inside(position: Vec3, corner: Vec3) -> bool {
    position < corner
}

fn main() {}
