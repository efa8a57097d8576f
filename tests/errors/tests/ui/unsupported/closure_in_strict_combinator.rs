use shades_core::prelude::*;

#[shader]
mod fields {
    pub trait Field {
        fn at(&self, x: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Field for F {
        fn at(&self, x: f32) -> f32 {
            self(x)
        }
    }

    pub struct Mirrored<A>(pub A);

    impl<A: Field + Copy> Field for Mirrored<A> {
        fn at(&self, x: f32) -> f32 {
            self.0.at(x.abs())
        }
    }

    pub fn ramp(x: f32) -> f32 {
        Mirrored(|x: f32| x + 1.0).at(x)
    }
}

fn main() {}
