use shades_core::prelude::*;

#[shader]
trait Shape {
    fn area(&self) -> f32;
}

#[shader]
struct Doubled<S: Shape>(S);

#[shader]
impl<S: Shape> Shape for Doubled<S> {
    fn area(&self) -> f32 {
        self.0.area() * 4.0
    }
}

impl<S: Shape> Doubled<S> {
    fn area(&self) -> f32 {
        0.0
    }
}

fn main() {}
