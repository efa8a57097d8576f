use shades_core::prelude::*;

type Real = f64;

#[shader]
fn wave(time: Real) -> Real {
    time.sin() * 2.0
}

fn main() {}
