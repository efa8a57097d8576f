//! Clones of closures and of types that are `Copy` through a supertrait, and an `Ord` with its own `max`.

use core::cmp::Ordering;
use core::ops::{Add, Mul};

trait Number: Copy + Add<Output = Self> + Mul<Output = Self> + Default {
    fn doubled(&self) -> Self {
        self.clone() + *self
    }
}

impl Number for f32 {}

fn polynomial<T: Number>(coefficients: &[T], x: T) -> T {
    coefficients.iter().cloned().fold(T::default(), |total, next| total * x.clone() + next).doubled()
}

fn both(mut step: impl FnMut() -> f32 + Clone) -> f32 {
    step();
    let mut copy = step.clone();
    step() + step() * 4.0 + copy() * 16.0
}

/// Of equals, its `max` and `min` give the opposite of std's.
#[derive(Clone, Copy)]
struct Ranked(u32, u32);

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Ranked {}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }

    fn max(self, other: Self) -> Self {
        if self >= other { self } else { other }
    }

    fn min(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    fn clamp(self, low: Self, high: Self) -> Self {
        low.max(high.min(self))
    }
}

fn larger<T: Ord>(a: T, b: T) -> T {
    a.max(b)
}

pub fn run(x: In) -> Out {
    let mut count = x.a.x;
    let counter = move || {
        count += 1.0;
        count
    };
    let (scale, size) = (|it: &Vec4| it.x * x.b.y, f32::abs);
    let (a, b) = (Ranked(x.u.x % 2, 1), Ranked(x.u.y % 2, 2));
    let of_references = larger(&a, &b).1 * 10 + [a, b].into_iter().max().unwrap().1;
    Out {
        f: vec4(polynomial(&x.a.to_array(), x.b.x), both(counter), scale.clone()(&x.a), size.clone()(x.a.w)),
        u: uvec4(
            a.max(b).1 * 10 + Ord::min(a, b).1,
            core::cmp::max(a, b).1 * 100 + core::cmp::min(a, b).1 * 10 + larger(a, b).1,
            of_references,
            a.clamp(Ranked(0, 3), Ranked(1, 4)).1,
        ),
    }
}
