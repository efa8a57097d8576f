use shades_core::prelude::*;

#[shader]
fn cell(position: Vec2) -> IVec2 {
    position as IVec2
}

fn main() {}
