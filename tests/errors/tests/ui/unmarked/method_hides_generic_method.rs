use shades_core::prelude::*;

#[shader]
trait Shape {
    fn mapped(&self, change: impl Fn(f32) -> f32) -> f32 {
        change(1.0)
    }
}

#[shader]
struct Wrapped<T>(T);

#[shader]
impl<T> Shape for Wrapped<T> {}

impl<T> Wrapped<T> {
    fn mapped(&self, change: impl Fn(f32) -> f32) -> f32 {
        change(2.0)
    }
}

fn main() {}
