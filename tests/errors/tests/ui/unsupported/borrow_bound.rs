use shades_core::prelude::*;
use std::borrow::Borrow;

#[shader]
fn doubled(value: impl Borrow<f32>) -> f32 {
    value.borrow() * 2.0
}

fn main() {}
