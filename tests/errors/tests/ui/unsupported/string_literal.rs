use shades_core::prelude::*;

#[shader]
fn shade(x: f32) -> f32 {
    let _label = "shade";
    x
}

fn main() {}
