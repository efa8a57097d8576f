//! Generic code that relies on what only other modules and crates show.

use core::ops::Mul;
use shades_core::prelude::*;
use shades_strict_library::terrain::{self, Layer as Stratum, Mix, Sampled, Square as _, TileIterator, Window, fbm};
use shades_tests::{In, Out};

mod algebra {
    use super::*;

    #[shader]
    pub fn fourth<T: Copy + Mul<Output = T>>(value: T) -> T {
        value.square().square()
    }

    #[shader]
    pub struct Pair<T>(pub T, pub T);

    #[shader]
    impl<T: Copy + Mul<Output = T>> Pair<T> {
        pub fn powers(self) -> T {
            fourth(self.0) * terrain::wrap(self.1)
        }
    }

    /// It calls nothing that asks for a shader type.
    #[shader]
    pub fn product<T: Mul<Output = T>>(first: T, second: T) -> T {
        first * second
    }
}

#[shader]
fn powers<T: Copy + Mul<Output = T>>(value: T) -> T {
    algebra::product(algebra::Pair(value, value).powers(), value)
}

#[shader]
fn tallest<L: Stratum + ?Sized>(first: &L, second: &L) -> u32 {
    first.height().max(second.height())
}

#[shader]
fn strided(steps: impl terrain::Steps) -> u32 {
    steps.strided()
}

#[shader]
fn tiles<T: TileIterator>(_: T) -> u32 {
    T::TILES
}

#[shader]
fn windowed<I>(items: I) -> Window<I> {
    Window { items, last: 3 }
}

#[shader]
mod covered {
    use shades_strict_library::terrain::*;

    pub fn rough(seed: u32) -> u32 {
        fbm(seed) ^ ridge::<3>(seed) ^ ridge::ridge::<2>(seed)
    }
}

#[shader]
mod dither {
    pub fn dither(seed: u32) -> u32 {
        seed.rotate_left(3)
    }
}

use dither::*;

macro_rules! written {
    ($name:ident) => {
        #[shader]
        fn $name<T: Copy + Mul<Output = T>>(value: T, seed: u32) -> (T, u32) {
            (value.square(), dither(fbm(seed)))
        }
    };
}
written!(from_a_macro);

#[shader]
fn run(x: In) -> Out {
    let (all, small) = (x.u.to_array(), x.u.x & 3);
    let doubled = all.iter().map(|it| it << 1);
    let traits = tallest(&all[..1], &all[1..]) ^ tiles(x.u.xy()) ^ (|place: u32| place ^ small).at(x.u.y);
    let iterators = strided(doubled.clone()) ^ windowed(doubled).mix();
    let twins = [x.u.z].map(fbm)[0] ^ terrain::fbm(small) ^ covered::rough(from_a_macro(small, x.u.w).1);
    Out { f: powers(Vec4::splat(small as f32)), u: uvec4(powers(small), traits, iterators, twins) }
}

#[test]
fn profiles_reach_other_modules_and_crates() {
    shades_tests::case!(run).check();
}

#[test]
fn other_generic_code_still_takes_any_type_on_the_cpu() {
    assert_eq!(algebra::product(1.5_f64, 2.0), 3.0);
}
