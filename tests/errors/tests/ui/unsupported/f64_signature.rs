use shades_core::prelude::*;

#[shader]
fn root(x: f64) -> f64 {
    x.sqrt() * 2.0
}

fn main() {}
