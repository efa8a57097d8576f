use shades_core::prelude::*;

#[shader]
fn doubled(x: f32) -> f32 {
    x.add(x)
}

fn main() {}
