//! A scene built from generic combinators, with blanket impls, builders and borrowed parts.

pub mod sdf {
    use shades_core::prelude::*;

    pub trait Sdf {
        fn distance(&self, point: Vec3) -> f32;
    }

    pub trait SdfExt: Sdf + Sized {
        fn moved(self, by: impl Into<Vec3>) -> Moved<Self> {
            Moved { inner: self, by: by.into() }
        }
        fn union<B: Sdf>(self, other: B) -> (Self, B) {
            (self, other)
        }
        fn rounded(self, radius: f32) -> impl Sdf {
            Rounded(self, radius)
        }
    }

    impl<S: Sdf> SdfExt for S {}

    #[derive(Clone, Copy)]
    pub struct Moved<S> {
        inner: S,
        by: Vec3,
    }

    struct Rounded<S>(S, f32);

    impl<S: Sdf> Sdf for Moved<S> {
        fn distance(&self, point: Vec3) -> f32 {
            let Self { inner, by } = self;
            inner.distance(point - by)
        }
    }

    impl<S> Sdf for Rounded<S>
    where
        S: Sdf,
    {
        fn distance(&self, point: Vec3) -> f32 {
            S::distance(&self.0, point) - self.1
        }
    }

    impl<A: Sdf, B: Sdf> Sdf for (A, B) {
        fn distance(&self, point: Vec3) -> f32 {
            f32::min(self.0.distance(point), self.1.distance(point))
        }
    }

    impl<S: Sdf + ?Sized> Sdf for &S {
        fn distance(&self, point: Vec3) -> f32 {
            (**self).distance(point)
        }
    }

    impl<S: Sdf> Sdf for Option<S> {
        fn distance(&self, point: Vec3) -> f32 {
            self.as_ref().map_or(f32::MAX, |inner| inner.distance(point))
        }
    }

    pub(crate) mod shapes {
        use super::*;

        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub struct Sphere {
            pub radius: f32,
            pub(super) hollow: bool,
        }

        impl Default for Sphere {
            fn default() -> Self {
                Self::UNIT
            }
        }

        impl Sphere {
            pub const UNIT: Self = Self::new(1.0);

            #[must_use]
            pub const fn new(radius: f32) -> Self {
                Self { radius, hollow: false }
            }

            #[inline]
            pub fn hollow(mut self, hollow: bool) -> Self {
                self.hollow = hollow;
                self
            }

            pub fn grow(&mut self, by: f32) -> &mut Self {
                self.radius += by;
                self
            }
        }

        impl Sdf for Sphere {
            fn distance(&self, point: Vec3) -> f32 {
                match (point.length() - self.radius, self.hollow) {
                    (distance, true) => distance.abs(),
                    (distance, false) => distance,
                }
            }
        }
    }

    pub mod prelude {
        pub(crate) use super::shapes::*;
        pub use super::{Sdf, SdfExt as _};
    }
}

use self::sdf::prelude::*;

type Ball = Sphere;
type Pair<T> = (T, T);

pub struct Probe<'scene, S> {
    scene: &'scene S,
    step: f32,
}

impl<'scene, S: Sdf> Probe<'scene, S> {
    fn new(scene: &'scene S) -> Self {
        Probe { scene, step: 0.5 }
    }

    fn scene<'a>(&'a self) -> &'a S {
        self.scene
    }

    fn along(&self, axis: Vec3) -> impl Iterator<Item = f32> + '_ {
        (0..3).map(move |index| self.scene().distance(axis * self.step * index as f32))
    }
}

pub struct Warp<F> {
    warp: F,
}

impl<F: Fn(Vec3) -> Vec3> Warp<F> {
    fn twice(&self, point: Vec3) -> Vec3 {
        (self.warp)((self.warp)(point))
    }
}

fn scene(size: f32, hollow: bool) -> impl Sdf {
    let mut ball = Ball::default();
    ball.grow(size).grow(0.25);
    ball.hollow(hollow).moved([1.0, 0.0, size]).union(hollow.then(|| Ball::new(0.5))).rounded(0.125)
}

fn span(pair: Pair<&impl Sdf>, point: Vec3) -> f32 {
    pair.0.distance(point) - Sdf::distance(pair.1, -point)
}

pub fn run(x: In) -> Out {
    let (scene, point) = (scene(x.a.w.abs(), x.u.x % 2 == 0), x.a.truncate());
    let warped = Warp { warp: |point: Vec3| point.yzx() * 0.5 }.twice(point);
    Out {
        f: vec4(scene.distance(warped), Probe::new(&scene).along(Vec3::X).sum(), span((&scene, &scene), point), (&Ball::UNIT).moved(point).distance(Vec3::Y)),
        u: x.u,
    }
}
