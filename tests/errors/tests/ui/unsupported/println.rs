use shades_core::prelude::*;

#[shader]
fn shade(x: f32) -> f32 {
    println!("{x}");
    x
}

fn main() {}
