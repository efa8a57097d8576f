//! The `wrapping_`, `checked_`, `saturating_` and `overflowing_` families.
//!
//! The operators already wrap, so each method is the operator and a test for overflow.

use shades_macros::library;

#[library(i32, u32, isize, usize, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4)]
pub mod wrapping {
    use crate::library::{gpu, numeric::lanewise::lanes};
    use glam::prelude::*;

    // The second operand of these four may have the other signedness.

    #[inline(always)]
    fn add(a: _, b: _) -> _ {
        a + lanes::signed_like(a, b)
    }

    #[inline(always)]
    fn sub(a: _, b: _) -> _ {
        a - lanes::signed_like(a, b)
    }

    /// A sum has wrapped if it moved against the sign of `b`.
    fn add_overflows(a: _, b: _) -> Mask {
        if gpu::is_signed(b) { gpu::not_equal(add(a, b) < a, b < 0) } else { add(a, b) < a }
    }

    fn sub_overflows(a: _, b: _) -> Mask {
        if gpu::is_signed(b) { gpu::not_equal(sub(a, b) > a, b < 0) } else { sub(a, b) > a }
    }

    /// Whether both are scalars known to be in `0..0x8000`, so that their sum and product fit.
    #[inline(always)]
    fn are_small(a: _, b: _) -> bool {
        gpu::lanes(a) == 1 && gpu::is_constant((a as u32 | b as u32) < 0x8000) && (a as u32 | b as u32) < 0x8000
    }

    #[inline(always)]
    fn mul_overflows(a: _, b: _) -> Mask {
        if are_small(a, b) { false } else { product_overflows(a, b) }
    }

    /// A product fits if its upper word only extends the lower.
    #[inline(never)]
    fn product_overflows(a: _, b: _) -> Mask {
        if gpu::is_signed(a) {
            let upper = upper_product(a as u32, b as u32) as i32 - (a >> 31 & b) - (b >> 31 & a);
            gpu::not_equal(upper, (a * b) >> 31)
        } else {
            upper_product(a, b) > 0
        }
    }

    /// The upper 32 bits of an unsigned product, by long multiplication in halves.
    fn upper_product(a: _, b: _) -> _ {
        let low = (a & 0xffff) * (b & 0xffff);
        let first = (a >> 16) * (b & 0xffff) + (low >> 16);
        let second = (a & 0xffff) * (b >> 16) + (first & 0xffff);
        (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16)
    }

    fn div_overflows(a: _, b: _) -> Mask {
        if gpu::is_signed(a) { gpu::equal((a ^ i32::MIN) | !b, 0) } else { gpu::like(gpu::equal(a, b), false) }
    }

    fn can_divide(a: _, b: _) -> bool {
        lanes::all(gpu::not_equal(b, 0)) && !(gpu::is_signed(a) && lanes::any(div_overflows(a, b)))
    }

    /// The greatest value of `model`'s type, or the least in the lanes where `sign` is negative.
    fn limit(model: _, sign: _) -> _ {
        if gpu::is_signed(model) { sign_bits(sign) ^ i32::MAX } else { !sign_bits(sign) as u32 }
    }

    fn sign_bits(x: _) -> _ {
        if gpu::is_signed(x) { x >> 31 } else { gpu::like(x as i32, 0_i32) }
    }

    pub fn wrapping_add(self, other: Self) -> Self {
        self + other
    }

    pub fn wrapping_sub(self, other: Self) -> Self {
        self - other
    }

    pub fn wrapping_mul(self, other: Self) -> Self {
        self * other
    }

    pub fn wrapping_div(self, other: Self) -> Self {
        self / other
    }

    pub fn wrapping_add_signed(self, other: i32) -> Self {
        add(self, other)
    }

    pub fn wrapping_sub_signed(self, other: i32) -> Self {
        sub(self, other)
    }

    pub fn wrapping_add_unsigned(self, other: u32) -> Self {
        add(self, other)
    }

    pub fn wrapping_sub_unsigned(self, other: u32) -> Self {
        sub(self, other)
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        gpu::maybe(!lanes::any(add_overflows(self, other)), add(self, other))
    }

    pub fn checked_sub(self, other: Self) -> Option<Self> {
        gpu::maybe(!lanes::any(sub_overflows(self, other)), sub(self, other))
    }

    pub fn checked_mul(self, other: Self) -> Option<Self> {
        gpu::maybe(!lanes::any(mul_overflows(self, other)), self * other)
    }

    pub fn checked_div(self, other: Self) -> Option<Self> {
        gpu::maybe(can_divide(self, other), self / other)
    }

    pub fn checked_add_signed(self, other: i32) -> Option<Self> {
        checked_add(self, other)
    }

    pub fn checked_sub_signed(self, other: i32) -> Option<Self> {
        checked_sub(self, other)
    }

    pub fn checked_add_unsigned(self, other: u32) -> Option<Self> {
        checked_add(self, other)
    }

    pub fn checked_sub_unsigned(self, other: u32) -> Option<Self> {
        checked_sub(self, other)
    }

    /// The unsigned forms are inlined, so that their `min` goes where bounds decide it.
    pub fn saturating_add(self, other: Self) -> Self {
        if !gpu::is_signed(self) && !gpu::is_signed(other) {
            self + gpu::min(other, !self)
        } else if are_small(self, other) {
            add(self, other)
        } else {
            saturated_sum(self, other)
        }
    }

    #[inline(never)]
    fn saturated_sum(a: _, b: _) -> _ {
        lanes::pick(add_overflows(a, b), limit(a, b), add(a, b))
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        if !gpu::is_signed(self) && !gpu::is_signed(other) {
            self - gpu::min(other, self)
        } else if gpu::is_signed(self) && are_small(self, other) {
            sub(self, other)
        } else {
            saturated_difference(self, other)
        }
    }

    #[inline(never)]
    fn saturated_difference(a: _, b: _) -> _ {
        lanes::pick(sub_overflows(a, b), !limit(a, b), sub(a, b))
    }

    #[inline(always)]
    pub fn saturating_mul(self, other: Self) -> Self {
        if are_small(self, other) { self * other } else { saturated_product(self, other) }
    }

    #[inline(never)]
    fn saturated_product(a: _, b: _) -> _ {
        lanes::pick(product_overflows(a, b), limit(a, a ^ b), a * b)
    }

    #[inline(never)]
    pub fn saturating_div(self, other: Self) -> Self {
        if gpu::is_signed(self) { lanes::pick(div_overflows(self, other), !self, self / other) } else { self / other }
    }

    pub fn saturating_add_signed(self, other: i32) -> Self {
        saturating_add(self, other)
    }

    pub fn saturating_sub_signed(self, other: i32) -> Self {
        saturating_sub(self, other)
    }

    pub fn saturating_add_unsigned(self, other: u32) -> Self {
        saturating_add(self, other)
    }

    pub fn saturating_sub_unsigned(self, other: u32) -> Self {
        saturating_sub(self, other)
    }
}

#[library(i32, u32, isize, usize)]
pub mod scalar_overflow {
    use super::wrapping::{self, can_divide, div_overflows};
    use crate::library::gpu;
    use crate::library::numeric::integer::{integers, scalar_integers};

    #[inline(always)]
    pub fn wrapping_neg(self) -> Self {
        if gpu::is_signed(self) { -self } else { 0 - self }
    }

    /// A driver may assume that `abs` is never negative, which it is for `MIN`.
    pub fn wrapping_abs(self) -> Self {
        gpu::max(self, -self)
    }

    pub fn wrapping_pow(self, exponent: u32) -> Self {
        scalar_integers::pow(self, exponent)
    }

    pub fn wrapping_rem(self, other: Self) -> Self {
        self % other
    }

    pub fn wrapping_div_euclid(self, other: Self) -> Self {
        integers::div_euclid(self, other)
    }

    pub fn wrapping_rem_euclid(self, other: Self) -> Self {
        integers::rem_euclid(self, other)
    }

    pub fn overflowing_add(self, other: Self) -> (Self, bool) {
        (wrapping::add(self, other), wrapping::add_overflows(self, other))
    }

    pub fn overflowing_sub(self, other: Self) -> (Self, bool) {
        (wrapping::sub(self, other), wrapping::sub_overflows(self, other))
    }

    pub fn overflowing_add_signed(self, other: i32) -> (Self, bool) {
        overflowing_add(self, other)
    }

    pub fn overflowing_sub_signed(self, other: i32) -> (Self, bool) {
        overflowing_sub(self, other)
    }

    pub fn overflowing_add_unsigned(self, other: u32) -> (Self, bool) {
        overflowing_add(self, other)
    }

    pub fn overflowing_sub_unsigned(self, other: u32) -> (Self, bool) {
        overflowing_sub(self, other)
    }

    pub fn overflowing_mul(self, other: Self) -> (Self, bool) {
        (self * other, wrapping::mul_overflows(self, other))
    }

    pub fn overflowing_div(self, other: Self) -> (Self, bool) {
        (self / other, div_overflows(self, other))
    }

    pub fn overflowing_rem(self, other: Self) -> (Self, bool) {
        (self % other, div_overflows(self, other))
    }

    pub fn overflowing_div_euclid(self, other: Self) -> (Self, bool) {
        (integers::div_euclid(self, other), div_overflows(self, other))
    }

    pub fn overflowing_rem_euclid(self, other: Self) -> (Self, bool) {
        (integers::rem_euclid(self, other), div_overflows(self, other))
    }

    pub fn overflowing_neg(self) -> (Self, bool) {
        (wrapping_neg(self), if gpu::is_signed(self) { self == i32::MIN } else { self != 0 })
    }

    pub fn overflowing_abs(self) -> (Self, bool) {
        (wrapping_abs(self), self == i32::MIN)
    }

    pub fn overflowing_pow(self, mut exponent: u32) -> (Self, bool) {
        let mut base = self;
        let mut power = gpu::like(self, 1_u32);
        let mut overflowed = false;
        while exponent > 0 {
            if exponent & 1 == 1 {
                overflowed |= wrapping::mul_overflows(power, base);
                power *= base;
            }
            exponent >>= 1;
            // The last square is not a factor of the result.
            overflowed |= exponent > 0 && wrapping::mul_overflows(base, base);
            base *= base;
        }
        (power, overflowed)
    }

    pub fn checked_rem(self, other: Self) -> Option<Self> {
        gpu::maybe(can_divide(self, other), self % other)
    }

    pub fn checked_div_euclid(self, other: Self) -> Option<Self> {
        gpu::maybe(can_divide(self, other), integers::div_euclid(self, other))
    }

    pub fn checked_rem_euclid(self, other: Self) -> Option<Self> {
        gpu::maybe(can_divide(self, other), integers::rem_euclid(self, other))
    }

    pub fn checked_neg(self) -> Option<Self> {
        unless_overflowed(overflowing_neg(self))
    }

    pub fn checked_abs(self) -> Option<Self> {
        unless_overflowed(overflowing_abs(self))
    }

    pub fn checked_pow(self, exponent: u32) -> Option<Self> {
        unless_overflowed(overflowing_pow(self, exponent))
    }

    fn unless_overflowed((value, overflowed): (Self, bool)) -> Option<Self> {
        gpu::maybe(!overflowed, value)
    }

    pub fn checked_signed_diff(self, other: Self) -> Option<i32> {
        let difference = (self - other) as i32;
        gpu::maybe((difference < 0) == (self < other), difference)
    }

    pub fn saturating_neg(self) -> Self {
        -gpu::max(self, -2_147_483_647)
    }

    pub fn saturating_abs(self) -> Self {
        gpu::abs(gpu::max(self, -2_147_483_647))
    }

    pub fn saturating_pow(self, exponent: u32) -> Self {
        let (power, overflowed) = overflowing_pow(self, exponent);
        if overflowed { wrapping::limit(self, self & (exponent << 31) as Self) } else { power }
    }

    pub fn carrying_add(self, other: Self, carry: bool) -> (Self, bool) {
        let sum = self + other + carry as u32;
        (sum, if carry { sum <= self } else { sum < self })
    }

    pub fn borrowing_sub(self, other: Self, borrow: bool) -> (Self, bool) {
        (self - other - borrow as u32, if borrow { self <= other } else { self < other })
    }

    pub fn carrying_mul(self, other: Self, carry: Self) -> (Self, Self) {
        carrying_mul_add(self, other, carry, 0)
    }

    pub fn carrying_mul_add(self, other: Self, carry: Self, addend: Self) -> (Self, Self) {
        let carried = self * other + carry;
        let lower = carried + addend;
        (lower, wrapping::upper_product(self, other) + (carried < carry) as u32 + (lower < addend) as u32)
    }
}
