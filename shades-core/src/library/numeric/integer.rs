//! Integer arithmetic that is not about overflow.

use shades_macros::library;

#[library(i32, u32, isize, usize, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4)]
pub mod integers {
    use crate::graph::Fact;
    use crate::library::gpu;
    use glam::prelude::*;

    /// A release build wraps.
    pub fn abs(self) -> Self {
        crate::library::numeric::overflow::scalar_overflow::wrapping_abs(self)
    }

    pub fn signum(self) -> Self {
        gpu::sign(self)
    }

    const is_power_of_two: Fact = Fact::Known(|x, _| x > 0.0 && (x as u32).is_power_of_two());

    // These two are inlined, so that a constant divisor needs no guard.

    pub fn div_euclid(self, divisor: Self) -> Self {
        if !gpu::is_known_natural(self) {
            let quotient = self / divisor;
            quotient - if_negative(self - quotient * divisor, gpu::sign(divisor))
        } else {
            self / divisor
        }
    }

    pub fn rem_euclid(self, divisor: Self) -> Self {
        if !gpu::is_signed(self) {
            self % divisor
        } else if is_power_of_two(divisor) {
            self & (divisor - 1)
        } else if gpu::is_known_natural(self) {
            self % divisor
        } else {
            let rest = self % divisor;
            gpu::at_most(rest + if_negative(rest, gpu::abs(divisor)), gpu::abs(divisor) - 1)
        }
    }

    /// `value` in the lanes where `test` is negative, and 0 in the others.
    fn if_negative(test: _, value: _) -> _ {
        test >> 31 & value
    }
}

#[library(i32, u32, isize, usize)]
pub mod scalar_integers {
    use crate::library::gpu;
    use crate::library::numeric::{bits::bit_patterns, exponential::scalar_exponentials, lanewise::lanes};

    pub fn is_positive(self) -> bool {
        self > 0
    }

    pub fn is_negative(self) -> bool {
        self < 0
    }

    pub fn unsigned_abs(self) -> u32 {
        gpu::abs(self) as u32
    }

    #[inline(never)]
    pub fn abs_diff(self, other: Self) -> u32 {
        (gpu::max(self, other) - gpu::min(self, other)) as u32
    }

    /// The shared bits count in full and the others by half, which rounds down. Rust rounds towards 0.
    pub fn midpoint(self, other: Self) -> Self {
        let differing = self ^ other;
        let below = (self & other) + (differing >> 1);
        if gpu::is_signed(self) && below < 0 { below + (differing & 1) } else { below }
    }

    pub fn div_ceil(self, divisor: Self) -> Self {
        self / divisor + (self % divisor != 0) as u32
    }

    pub fn is_multiple_of(self, divisor: Self) -> bool {
        if divisor == 0 { self == 0 } else { self % divisor == 0 }
    }

    pub fn next_multiple_of(self, divisor: Self) -> Self {
        div_ceil(self, divisor) * divisor
    }

    pub fn checked_next_multiple_of(self, divisor: Self) -> Option<Self> {
        let multiple = next_multiple_of(self, divisor);
        gpu::maybe(divisor != 0 && multiple >= self, multiple)
    }

    pub fn pow(self, exponent: u32) -> Self {
        scalar_exponentials::natural_pow(self, exponent)
    }

    /// The float root is within 1 of the answer.
    pub fn isqrt(self) -> Self {
        let square = self as u32;
        let mut root = gpu::min(gpu::convert(gpu::sqrt(square as f32), 0_u32), 65_535);
        if root * root > square {
            root -= 1;
        } else if square - root * root > 2 * root {
            root += 1;
        }
        lanes::signed_like(self, root)
    }

    pub fn checked_isqrt(self) -> Option<Self> {
        gpu::maybe(self >= 0, isqrt(self))
    }

    pub fn ilog2(self) -> u32 {
        gpu::at_most(31 - bit_patterns::leading_zeros(self | 1), 31_u32)
    }

    pub fn ilog10(self) -> u32 {
        ilog(self, gpu::like(self, 10_u32))
    }

    /// A base below 2, where Rust panics, counts as 2 so that the loop ends.
    pub fn ilog(self, base: Self) -> u32 {
        let divisor = gpu::max(base, 2) as u32;
        let mut rest = self as u32;
        let mut count = 0_u32;
        while rest >= divisor {
            rest = gpu::div(rest, divisor);
            count += 1;
        }
        count
    }

    pub fn checked_ilog2(self) -> Option<u32> {
        gpu::maybe(self > 0, ilog2(self))
    }

    pub fn checked_ilog10(self) -> Option<u32> {
        gpu::maybe(self > 0, ilog10(self))
    }

    pub fn checked_ilog(self, base: Self) -> Option<u32> {
        gpu::maybe(self > 0 && base > 1, ilog(self, base))
    }
}

#[library(IVec2, IVec3, IVec4, UVec2, UVec3, UVec4)]
pub mod integer_vectors {
    use super::scalar_integers;
    use crate::library::gpu;
    use crate::library::numeric::{lanewise::lanes, overflow::wrapping};
    use glam::prelude::*;

    pub fn min_element(self) -> Lane {
        gpu::reduce(self, |a, b| gpu::min(a, b))
    }

    pub fn max_element(self) -> Lane {
        gpu::reduce(self, |a, b| gpu::max(a, b))
    }

    pub fn dot(self, other: Self) -> Lane {
        integer_dot(self, other)
    }

    #[inline(never)]
    fn integer_dot(a: _, b: _) -> _ {
        lanes::sum(a * b)
    }

    pub fn dot_into_vec(self, other: Self) -> Self {
        Self(integer_dot(self, other))
    }

    pub fn cross(self, other: Self) -> Self {
        integer_cross(self, other)
    }

    #[inline(never)]
    fn integer_cross(a: _, b: _) -> _ {
        gpu::generate(a, |lane| a[(lane + 1) % 3] * b[(lane + 2) % 3] - a[(lane + 2) % 3] * b[(lane + 1) % 3])
    }

    pub fn length_squared(self) -> Lane {
        integer_dot(self, self)
    }

    pub fn distance_squared(self, other: Self) -> Lane {
        length_squared(self - other)
    }

    pub fn manhattan_distance(self, other: Self) -> u32 {
        lanes::sum(scalar_integers::abs_diff(self, other))
    }

    pub fn checked_manhattan_distance(self, other: Self) -> Option<u32> {
        let gaps = scalar_integers::abs_diff(self, other);
        let mut distance = 0_u32;
        let mut overflowed = false;
        for lane in 0..gpu::lanes(gaps) {
            overflowed |= wrapping::add_overflows(distance, gaps[lane]);
            distance += gaps[lane];
        }
        gpu::maybe(!overflowed, distance)
    }

    pub fn chebyshev_distance(self, other: Self) -> u32 {
        max_element(scalar_integers::abs_diff(self, other))
    }
}
