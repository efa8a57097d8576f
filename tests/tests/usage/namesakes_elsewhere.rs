//! What is known of one item says nothing about another of the same name.

use shades_core::prelude::*;
use shades_tests::{In, Out};

#[shader]
mod noise {
    use shades_core::prelude::*;

    pub fn noise(seed: u32) -> u32 {
        seed / 2
    }

    pub trait Shape {
        fn area(&self) -> u32;
    }

    impl Shape for u32 {
        fn area(&self) -> u32 {
            *self
        }
    }

    /// It takes only shader types.
    pub fn mix<T>(value: T, _: impl Shape) -> T {
        value
    }

    pub trait Extent<T> {
        fn max(&self) -> T;
    }

    impl<T: Copy> Extent<T> for [T; 2] {
        fn max(&self) -> T {
            self[1]
        }
    }

    #[derive(Clone, Copy)]
    pub struct Pair<T>(pub T, pub Vec2);
}

#[shader]
mod blur {
    use shades_core::prelude::*;

    #[shader(fragment)]
    pub fn blur() -> Vec4 {
        Vec4::ONE
    }

    pub fn noise(seed: u32) -> u32 {
        seed / 3
    }

    pub fn mix<T>(value: T) -> T {
        value
    }

    pub trait Shape {
        fn total(&self) -> u32;
    }
}

mod user {
    use super::blur;
    use super::noise::{Extent, Pair, Shape, mix};
    use shades_core::prelude::*;

    #[shader]
    impl blur::Shape for [u32] {
        fn total(&self) -> u32 {
            mix(self[0].area(), 1_u32) ^ Extent::max(&[1, self[1]])
        }
    }

    shades! {
        pub fn larger<T: Ord>(first: T, second: T, mix: impl Fn(T) -> T) -> T {
            blur::mix(mix(first.max(second)))
        }
    }

    /// For the CPU alone.
    impl<I: Iterator> Pair<I> {
        pub fn count(self) -> usize {
            self.0.count()
        }
    }
}

#[shader]
fn run(x: In) -> Out {
    use blur::{Shape, noise};
    let pair = const { self::noise::Pair(7, Vec2::ONE) };
    let total = x.u.to_array()[..].total();
    Out {
        f: pair.1.xyxy(),
        u: uvec4(self::noise::noise(x.u.x), noise(x.u.y), total, user::larger(x.u.z, pair.0, |it| it)),
    }
}

#[test]
fn each_path_leads_to_its_own_item() {
    shades_tests::case!(run).check();
    assert!(blur::blur::stage().glsl(Glsl::Es300).is_ok());
}

#[test]
fn the_cpu_keeps_its_types() {
    let shape: &dyn noise::Shape = &3;
    assert_eq!((shape.area(), user::larger(1_u64, 2, |it| it), noise::Pair(0..4, Vec2::ONE).count()), (3, 2, 4));
}

#[test]
fn a_trait_in_a_body_is_not_the_modules() {
    use blur::Shape as _;

    #[shader]
    trait Shape {
        fn sides(&self) -> u32 {
            4
        }
    }

    #[shader]
    impl Shape for bool {}

    let shape: &dyn Shape = &true;
    assert_eq!(shape.sides() + [1, 2][..].total(), 7);
}

#[shader]
trait Layers {
    fn layers(&self) -> u32 {
        12_345
    }
}

#[shader]
impl Layers for Texture2D {}

#[shader(fragment)]
fn layered(single: &Texture2D, array: &Texture2DArray) -> UVec2 {
    uvec2(single.layers(), array.layers())
}

#[test]
fn a_texture_that_lacks_a_method_leaves_it_to_a_trait() {
    let source = layered::stage().glsl(Glsl::Core450).unwrap().code;
    assert!(source.contains("12345u") && source.matches("textureSize").count() == 1, "{source}");
}
