use shades_core::prelude::*;

#[shader]
fn wrap(position: Vec4) -> Vec4 {
    position % 2.0
}

fn main() {}
