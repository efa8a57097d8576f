use shades_core::prelude::*;

#[shader]
fn root() -> f32 {
    let x = 2.0;
    x.sqrt()
}

fn main() {}
