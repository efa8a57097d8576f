use shades_core::prelude::*;

#[shader]
mod lighting {
    fn ambient() -> f32 {
        0.1
    }
}

#[shader]
fn shade() -> f32 {
    lighting::ambient()
}

fn main() {}
