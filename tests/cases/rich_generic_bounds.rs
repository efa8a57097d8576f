//! Bounds as libraries write them: `?Sized`, an operator's own `Output`, blanket impls, and defaults.

use core::ops::{Add, Mul};

pub trait Random {
    fn next(&mut self) -> u32;
    fn below(&mut self, limit: u32) -> u32 {
        self.next() % limit
    }
}

pub struct Counter(u32);

impl Random for Counter {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(5).wrapping_add(1);
        self.0
    }
}

impl<R: Random + ?Sized> Random for &mut R {
    fn next(&mut self) -> u32 {
        R::next(self) ^ 1
    }
}

fn two_dice<R: Random + ?Sized>(random: &mut R) -> u32 {
    random.below(6) * 10 + random.below(6)
}

fn one_die(mut random: impl Random) -> u32 {
    random.below(6)
}

fn product<A: Mul<B>, B>(a: A, b: B) -> A::Output {
    a * b
}

pub trait Linear: Copy + Add<Output = Self> + Mul<f32, Output = Self> {}

impl<T> Linear for T where T: Copy + Add<Output = T> + Mul<f32, Output = T> {}

fn middle<T: Linear>(a: T, b: T) -> T {
    (a + b) * 0.5
}

pub struct Lanes<T = f32, const N: usize = 2>([T; N]);

pub fn run(x: In) -> Out {
    let mut counter = Counter(x.u.x);
    let lanes: Lanes = Lanes([x.a.x, x.a.y]);
    Out {
        f: vec4(product(x.a.xy(), x.b.x).y, product(x.a.z, x.a.w), middle(lanes.0[0], lanes.0[1]), middle(x.a, x.b).w),
        u: uvec4(two_dice(&mut counter), one_die(&mut counter), counter.0, 0),
    }
}
