use shades_core::prelude::*;

#[shader]
fn opaque(x: f32) -> f32 {
    core::hint::black_box(x)
}

fn main() {}
