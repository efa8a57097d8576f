//! Macros that write items inside a shader module, and generic code that clones what is `Copy`.

use core::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, PartialEq)]
pub struct Interval(f32, f32);

pub trait Bits {
    const WIDTH: u32;
    fn bits(self) -> u32;
}

macro_rules! operator {
    ($name:ident, $method:ident, $symbol:tt) => {
        impl $name for Interval {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(self.0 $symbol other.1, self.1 $symbol other.0)
            }
        }
    };
}

macro_rules! operators {
    ($($name:ident $method:ident $symbol:tt)*) => {
        $(operator!($name, $method, $symbol);)*
    };
}

macro_rules! bits {
    () => {};
    ($ty:ty = $width:expr $(, $rest:ty = $widths:expr)*) => {
        impl Bits for $ty {
            const WIDTH: u32 = $width;
            fn bits(self) -> u32 {
                self as u32 >> (32 - Self::WIDTH)
            }
        }
        bits!($($rest = $widths),*);
    };
}

operators!(Add add + Sub sub - Mul mul *);
bits!(u32 = 4 + 4, i32 = 3);

fn last<T: Copy>(values: &[T], otherwise: T) -> T {
    values.iter().cloned().last().unwrap_or(otherwise.clone())
}

pub fn run(x: In) -> Out {
    let (first, second) = (Interval(x.a.x, x.a.y), Interval(x.b.x, x.b.y));
    let Interval(low, high) = last(&[first, (first + second) * (first - second)], second);
    Out { f: vec4(low, high, 0.0, 0.0), u: uvec4(x.u.x.bits(), x.i.x.bits(), 0, 0) }
}
