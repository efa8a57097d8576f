use shades_core::prelude::*;

macro_rules! square {
    ($x:expr) => {
        $x * $x
    };
}

#[shader]
fn shade(x: f32) -> f32 {
    square!(x)
}

fn main() {}
