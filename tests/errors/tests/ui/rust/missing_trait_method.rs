use shades_core::prelude::*;

#[shader]
trait Shape {
    fn area(&self) -> f32;
}

#[shader]
struct Square {
    side: f32,
}

#[shader]
impl Shape for Square {}

fn main() {}
