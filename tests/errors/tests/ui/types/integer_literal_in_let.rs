use shades_core::prelude::*;

#[shader]
fn ambient() -> f32 {
    let level: f32 = 1;
    level
}

fn main() {}
