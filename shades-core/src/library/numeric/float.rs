//! Signs, rounding, classes and interpolation of floats.
//!
//! NaN and infinity are told by their bits, because a driver may assume that `isnan` is false.

use shades_macros::library;

const SIGN: u32 = 0x8000_0000;
const MAGNITUDE: u32 = 0x7fff_ffff;
const INFINITY: u32 = 0x7f80_0000;
const SMALLEST_NORMAL: u32 = 0x0080_0000;

#[library(f32, Vec2, Vec3, Vec3A, Vec4, Quat)]
pub mod classes {
    use super::{INFINITY, MAGNITUDE};
    use crate::library::{gpu, numeric::lanewise::lanes};
    use glam::prelude::*;

    #[inline(never)]
    pub fn is_nan(self) -> bool {
        lanes::any(is_nan_mask(self))
    }

    #[inline(never)]
    pub fn is_finite(self) -> bool {
        lanes::all(is_finite_mask(self))
    }

    pub fn is_nan_mask(self) -> Mask {
        gpu::reinterpret(self, 0_u32) & 0x7fff_ffff > 0x7f80_0000
    }

    pub fn is_finite_mask(self) -> Mask {
        magnitude_bits(self) < INFINITY
    }

    fn magnitude_bits(x: _) -> _ {
        gpu::reinterpret(x, 0_u32) & MAGNITUDE
    }
}

#[library(f32, Vec2, Vec3, Vec3A, Vec4)]
pub mod floats {
    use super::{MAGNITUDE, SIGN, classes};
    use crate::library::{gpu, numeric::lanewise::lanes};
    use glam::prelude::*;

    pub fn abs(self) -> Self {
        gpu::abs(self)
    }

    #[inline(never)]
    pub fn signum(self) -> Self {
        lanes::pick(classes::is_nan_mask(self), self, gpu::reinterpret(sign_bit(self) | 0x3f80_0000, 0.0))
    }

    #[inline(never)]
    pub fn copysign(self, sign: Self) -> Self {
        gpu::reinterpret(gpu::reinterpret(self, 0_u32) & MAGNITUDE | sign_bit(sign), 0.0)
    }

    fn sign_bit(x: _) -> _ {
        gpu::reinterpret(x, 0_u32) & SIGN
    }

    pub fn floor(self) -> Self {
        gpu::floor(self)
    }

    pub fn ceil(self) -> Self {
        gpu::ceil(self)
    }

    pub fn trunc(self) -> Self {
        gpu::trunc(self)
    }

    pub fn round(self) -> Self {
        round_ties_away(self)
    }

    /// Adding a half first would itself round, just below a half and above 2^23.
    fn round_ties_away(x: _) -> _ {
        let whole = gpu::trunc(x);
        lanes::pick(gpu::abs(x - whole) >= 0.5, whole + gpu::sign(x), whole)
    }

    pub fn fract(self) -> Self {
        self - gpu::trunc(self)
    }

    pub fn recip(self) -> Self {
        1.0 / self
    }

    pub fn sqrt(self) -> Self {
        gpu::sqrt(self)
    }

    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }

    /// The GPU's quotient may fall just short at a multiple, which the exact remainder detects.
    #[inline]
    pub fn div_euclid(self, divisor: Self) -> Self {
        let quotient = self / divisor;
        let rest = self % divisor;
        let whole = lanes::pick(gpu::equal(rest, 0.0), gpu::round_even(quotient), gpu::trunc(quotient));
        lanes::pick(rest < 0.0, whole - gpu::sign(divisor), whole)
    }

    /// Inlined, as the one above is, so that `%` sees a constant divisor.
    #[inline]
    pub fn rem_euclid(self, divisor: Self) -> Self {
        let rest = self % divisor;
        if gpu::is_known_natural(self) { rest } else { lanes::pick(rest < 0.0, rest + gpu::abs(divisor), rest) }
    }
}

#[library(f32)]
pub mod scalar_floats {
    use super::{INFINITY, MAGNITUDE, SIGN, SMALLEST_NORMAL, classes};
    use crate::library::{gpu, numeric::compare::comparisons};

    pub fn to_bits(self) -> u32 {
        gpu::reinterpret(self, 0_u32)
    }

    pub fn from_bits(bits: u32) -> f32 {
        gpu::reinterpret(bits, 0.0)
    }

    pub fn to_int_unchecked<R>(self) -> Output {
        gpu::convert(self, gpu::zero())
    }

    #[inline(never)]
    pub fn is_infinite(self) -> bool {
        classes::magnitude_bits(self) == INFINITY
    }

    pub fn is_normal(self) -> bool {
        let magnitude = classes::magnitude_bits(self);
        magnitude >= SMALLEST_NORMAL && magnitude < INFINITY
    }

    pub fn is_subnormal(self) -> bool {
        let magnitude = classes::magnitude_bits(self);
        magnitude > 0 && magnitude < SMALLEST_NORMAL
    }

    pub fn is_sign_negative(self) -> bool {
        gpu::reinterpret(self, 0_i32) < 0
    }

    pub fn is_sign_positive(self) -> bool {
        gpu::reinterpret(self, 0_i32) >= 0
    }

    pub fn round_ties_even(self) -> f32 {
        gpu::round_even(self)
    }

    /// Where the sum overflows the difference does not. Drivers would factor `a * 0.5 + b * 0.5`.
    pub fn midpoint(self, other: f32) -> f32 {
        let sum = self + other;
        if is_infinite(sum) && classes::is_finite_mask(other - self) { self + (other - self) * 0.5 } else { sum * 0.5 }
    }

    #[inline(never)]
    pub fn next_up(self) -> f32 {
        from_bits(bits_above(to_bits(self)))
    }

    #[inline(never)]
    pub fn next_down(self) -> f32 {
        from_bits(bits_above(to_bits(self) ^ SIGN) ^ SIGN)
    }

    #[inline(never)]
    fn bits_above(bits: u32) -> u32 {
        if bits & MAGNITUDE > INFINITY || bits == INFINITY {
            bits
        } else if bits == SIGN {
            1
        } else if bits < SIGN {
            bits + 1
        } else {
            bits - 1
        }
    }

    pub fn total_cmp(&self, other: &f32) -> Ordering {
        comparisons::cmp(total_order_key(self), total_order_key(other))
    }

    /// Negative floats count backwards, so their magnitude is flipped.
    fn total_order_key(x: f32) -> i32 {
        let bits = gpu::reinterpret(x, 0_i32);
        if bits < 0 { bits ^ i32::MAX } else { bits }
    }
}

#[library(Vec2, Vec3, Vec3A, Vec4, trait f32)]
pub mod interpolation {
    use crate::library::gpu;
    use crate::library::numeric::compare::{float_limits, vector_limits};
    use glam::prelude::*;

    pub fn lerp(self, end: Self, amount: f32) -> Self {
        gpu::mix(self, end, amount)
    }

    pub fn lerp_monotonic(self, end: Self, amount: f32) -> Self {
        self + (end - self) * amount
    }

    pub fn fract_gl(self) -> Self {
        gpu::fract(self)
    }

    /// Drivers take their own `step` for `value >= self`, which differs for a NaN.
    pub fn step(self, value: Self) -> Self {
        gpu::select(gpu::like(self, 1), gpu::like(self, 0), value < self)
    }

    /// The instruction is undefined unless the edges rise.
    #[inline(always)]
    pub fn smoothstep(self, edge0: Self, edge1: Self) -> Self {
        if gpu::is_known_below(edge0, edge1) {
            gpu::smooth_step(edge0, edge1, self)
        } else {
            smooth_step(edge0, edge1, self)
        }
    }

    fn smooth_step(edge0: _, edge1: _, x: _) -> _ {
        let t = saturate((x - edge0) / (edge1 - edge0));
        t * t * (3.0 - 2.0 * t)
    }

    #[inline(always)]
    pub fn saturate(self) -> Self {
        if gpu::lanes(self) == 1 {
            float_limits::clamp(self, 0.0, 1.0)
        } else {
            vector_limits::clamp(self, gpu::like(self, 0.0), gpu::like(self, 1.0))
        }
    }
}

#[library(trait f32)]
pub mod float_ext {
    use super::floats;
    use crate::library::gpu;

    pub fn inverse_lerp(start: f32, end: f32, value: f32) -> f32 {
        (value - start) / (end - start)
    }

    #[inline(never)]
    pub fn remap(self, in_start: f32, in_end: f32, out_start: f32, out_end: f32) -> f32 {
        gpu::mix(out_start, out_end, inverse_lerp(in_start, in_end, self))
    }

    pub fn move_towards(self, target: f32, distance: f32) -> f32 {
        let gap = target - self;
        if gpu::abs(gap) <= distance { target } else { self + floats::signum(gap) * distance }
    }
}
