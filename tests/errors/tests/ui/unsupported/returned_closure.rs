use shades_core::prelude::*;

#[shader]
fn scaler(factor: f32) -> impl Fn(f32) -> f32 {
    move |x| x * factor
}

fn main() {}
