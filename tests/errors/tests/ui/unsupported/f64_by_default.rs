use shades_core::prelude::*;

#[shader]
fn third() -> f32 {
    let one = 1.0;
    (one / 3.0) as f32
}

fn main() {}
