use shades_core::prelude::*;

#[shader]
trait Shape {
    fn area(&self) -> f32 {
        1.0
    }
}

#[shader]
struct Wrapped<T>(T);

#[shader]
impl<T> Shape for Wrapped<T> {}

impl Wrapped<f32> {
    fn area(&self) -> f32 {
        self.0
    }
}

fn main() {}
