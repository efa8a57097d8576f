use shades_core::prelude::*;

#[shader]
trait Shape {
    fn area(&self) -> f32;
}

#[shader]
fn double_area(shape: &dyn Shape) -> f32 {
    shape.area() * 2.0
}

fn main() {}
