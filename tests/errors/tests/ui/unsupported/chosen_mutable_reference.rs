use shades_core::prelude::*;

#[shader]
fn bump(first: bool, mut a: f32, mut b: f32) -> f32 {
    let target = if first { &mut a } else { &mut b };
    *target += 1.0;
    a - b
}

fn main() {}
