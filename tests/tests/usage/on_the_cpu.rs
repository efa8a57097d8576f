//! Shader items stay ordinary Rust, also in ways that a GPU cannot follow.

use shades_core::prelude::*;
use shades_strict_library::shapes::{Circle, Sdf};

#[shader]
fn square<T: Copy + core::ops::Mul<Output = T>>(value: T) -> T {
    value * value
}

#[shader]
fn at_origin<S: Sdf + ?Sized>(shape: &S) -> f32 {
    shape.distance(Vec2::ZERO)
}

#[test]
fn a_generic_function_takes_types_that_shaders_lack() {
    assert_eq!(square(3_u64 << 20), 9 << 40);
}

#[test]
fn a_shader_trait_can_be_dyn() {
    let shapes: Vec<Box<dyn Sdf>> = vec![Box::new(Circle { radius: 1.0 }), Box::new(Circle { radius: 1.0 }.grown(2.0))];
    assert_eq!(shapes.iter().map(|shape| shape.contains(Vec2::splat(2.0))).collect::<Vec<_>>(), [false, true]);
    assert_eq!(at_origin(&*shapes[1]), -3.0);
}

/// Names that look like the calls of generic code, which takes only shader types.
#[shader]
mod look_alikes {
    use core::ops::{Add, Mul};
    use shades_core::prelude::*;

    pub trait Measured {
        fn scale(&self) -> u32;
        fn len(&self) -> u32;
    }

    #[cfg_attr(test, derive(Debug))]
    pub struct Tagged<T>(pub T);

    impl<T> Tagged<T> {
        pub fn tag(&self) -> &T {
            &self.0
        }
    }

    impl<T> Measured for Tagged<T> {
        fn scale(&self) -> u32 {
            2
        }

        fn len(&self) -> u32 {
            1
        }
    }

    pub fn last_scaled<T: Copy + Mul<Output = T> + Add<Output = T>>(values: &[T], scale: T, fill: T) -> T {
        assert!(!values.is_empty(), "no {type}", type = "values");
        values[values.len() - 1] * scale + fill
    }

    pub fn lanes(vector: Vec2) -> f32 {
        last_scaled(&vector.to_array(), 2.0, 1.0)
    }
}

trait Zero {
    const ZERO: Self;
}

impl Zero for f64 {
    const ZERO: Self = 0.0;
}

#[shader]
struct Total<T>(T);

#[shader]
impl<T: Zero> Default for Total<T> {
    fn default() -> Self {
        Total(T::ZERO)
    }
}

impl<T: ?Sized> Unsized<T> {
    fn into_inner(self) -> T
    where
        T: Sized,
    {
        self.0
    }
}

use plain::Unsized;

mod plain {
    pub struct Unsized<T: ?Sized>(pub T);
}

#[shader]
trait Thickness: Sdf {
    fn thickness(&self) -> f32 {
        -2.0 * self.distance(Vec2::ZERO)
    }
}

#[shader]
impl<S: Sdf + ?Sized> Thickness for S {}

#[test]
fn only_what_needs_shader_types_asks_for_them() {
    use look_alikes::{Measured, Tagged, lanes, last_scaled};

    assert_eq!((last_scaled(&[1.0_f64, 2.0], 3.0, 0.5), lanes(Vec2::ONE)), (6.5, 3.0));
    assert_eq!((Tagged(1_u32).scale(), Tagged(1_u32).len(), *Tagged(1_u8).tag()), (2, 1, 1));
    assert_eq!((Total::<f64>::default().0, Unsized(1_u8).into_inner()), (0.0, 1));
    assert_eq!((&Circle { radius: 1.5 } as &dyn Sdf).thickness(), 3.0);
}

#[shader]
mod precisions {
    pub trait Precision {
        fn mantissa(&self) -> u32;
    }

    impl Precision for f32 {
        fn mantissa(&self) -> u32 {
            f32::MANTISSA_DIGITS
        }
    }

    impl Precision for f64 {
        fn mantissa(&self) -> u32 {
            f64::MANTISSA_DIGITS
        }
    }
}

#[test]
fn a_shader_trait_can_have_an_impl_for_a_number_that_shaders_lack() {
    use precisions::Precision;
    assert_eq!((1_f32.mantissa(), 1_f64.mantissa()), (24, 53));
}
