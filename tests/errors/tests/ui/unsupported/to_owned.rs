use shades_core::prelude::*;

#[shader]
fn copy(colour: &Vec3) -> Vec3 {
    colour.to_owned()
}

fn main() {}
