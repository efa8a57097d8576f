use shades_core::prelude::*;

trait Shape {
    fn area(&self) -> f32;
}

#[shader]
struct Square {
    side: f32,
}

#[shader]
impl Shape for Square {
    fn area(&self) -> f32 {
        self.side * self.side
    }
}

fn main() {}
