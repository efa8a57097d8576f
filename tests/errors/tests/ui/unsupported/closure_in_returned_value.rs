use shades_core::prelude::*;

#[shader]
trait Field {
    fn at(&self, x: f32) -> f32;
}

#[shader]
impl<F: Fn(f32) -> f32> Field for F {
    fn at(&self, x: f32) -> f32 {
        self(x)
    }
}

#[shader]
struct Mirrored<A>(A);

#[shader]
impl<A: Field> Field for Mirrored<A> {
    fn at(&self, x: f32) -> f32 {
        self.0.at(x.abs())
    }
}

#[shader]
fn valley(depth: f32) -> impl Field {
    Mirrored(move |x: f32| x - depth)
}

fn main() {}
