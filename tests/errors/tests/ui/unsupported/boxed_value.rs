use shades_core::prelude::*;

#[shader]
fn twice(x: f32) -> f32 {
    let boxed = Box::new(x);
    *boxed * 2.0
}

fn main() {}
