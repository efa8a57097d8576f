use shades_core::prelude::*;

#[shader]
struct Clock {
    seconds: f64,
}

fn main() {}
