use shades_core::prelude::*;

#[shader]
fn precise_root(x: f32) -> f32 {
    (x as f64).sqrt() as f32
}

fn main() {}
