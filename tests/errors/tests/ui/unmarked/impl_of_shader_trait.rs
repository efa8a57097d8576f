use shades_core::prelude::*;

#[shader]
trait Shape {
    fn area(&self) -> f32 {
        0.0
    }
}

#[shader]
struct Square {
    side: f32,
}

impl Shape for Square {
    fn area(&self) -> f32 {
        self.side * self.side
    }
}

fn main() {}
