//! Items in a block.

use gpu::prelude::*;

shades! {
    /// A shape, given by the signed distance to its edge.
    pub trait Sdf {
        /// Negative inside.
        fn distance(&self, point: Vec2) -> f32;

        /// Whether the point is inside.
        fn contains(&self, point: Vec2) -> bool {
            self.distance(point) < 0.0
        }

        /// The shape with its edge moved outwards.
        fn grown(self, by: f32) -> Grown<Self>
        where
            Self: Sized,
        {
            Grown { inner: self, by }
        }
    }

    /// Centred on the origin.
    #[derive(Clone, Copy, Debug)]
    pub struct Circle {
        /// From the centre to the edge.
        pub radius: f32,
    }

    /// See [`Sdf::grown`].
    #[derive(Clone, Copy, Debug)]
    pub struct Grown<S> {
        inner: S,
        by: f32,
    }

    impl Sdf for Circle {
        fn distance(&self, point: Vec2) -> f32 {
            point.length() - self.radius
        }
    }

    impl<S: Sdf> Sdf for Grown<S> {
        fn distance(&self, point: Vec2) -> f32 {
            self.inner.distance(point) - self.by
        }
    }

    /// A circle of radius 1.5.
    #[must_use]
    pub fn badge() -> impl Sdf {
        Circle { radius: 1.0 }.grown(0.5)
    }

    /// A shape that is cheap to pass around.
    pub trait Small: Sdf + Copy {}

    impl Small for Circle {}

    /// Whether the origin is inside.
    pub fn covers_origin(shape: impl Small) -> bool {
        shape.contains(Vec2::ZERO)
    }

    /// The distance to the nearest shape.
    pub fn nearest<S, const N: usize>(shapes: &[S; N], point: Vec2) -> f32
    where
        S: Sdf,
    {
        shapes.iter().map(|shape| shape.distance(point)).fold(f32::MAX, f32::min)
    }
}
