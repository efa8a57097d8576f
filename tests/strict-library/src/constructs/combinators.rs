//! A trait that closures have, and generic types that combine its values.

use gpu::prelude::*;

/// A number at each point of a line.
#[shader]
pub trait Field {
    /// The number at `x`.
    fn at(&self, x: f32) -> f32;

    /// Adds `other` to it.
    fn plus<B: Field>(self, other: B) -> Added<Self, B>
    where
        Self: Sized,
    {
        Added(self, other)
    }
}

#[shader]
impl<F: Fn(f32) -> f32> Field for F {
    fn at(&self, x: f32) -> f32 {
        self(x)
    }
}

/// A field with this slope.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Ramp(pub f32);

#[shader]
impl Field for Ramp {
    fn at(&self, x: f32) -> f32 {
        self.0 * x
    }
}

/// The sum of two fields.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Added<A, B>(pub A, pub B);

#[shader]
impl<A: Field, B: Field> Field for Added<A, B> {
    fn at(&self, x: f32) -> f32 {
        self.0.at(x) + self.1.at(x)
    }
}

/// The field's value at `x`, twice over.
#[shader]
pub fn doubled<F: Field + Copy>(field: F, x: f32) -> f32 {
    Added(field, field).at(x)
}
