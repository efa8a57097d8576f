use shades_core::prelude::*;

#[shader]
mod lighting {
    pub fn ambient() -> f32 {
        0.1
    }
}

#[shader]
fn shade() -> f32 {
    lighting::ambeint()
}

fn main() {}
