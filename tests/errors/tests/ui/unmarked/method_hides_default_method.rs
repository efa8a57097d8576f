use shades_core::prelude::*;

#[shader]
trait Shape {
    fn area(&self) -> f32 {
        1.0
    }
}

#[shader]
struct Square {
    side: f32,
}

#[shader]
impl Shape for Square {}

impl Square {
    fn area(&self) -> f32 {
        self.side * self.side
    }
}

fn main() {}
