//! The `strict_` and `unchecked_` families. The GPU cannot panic, so both are the plain operation.

use shades_macros::library;

#[library(i32, u32, isize, usize)]
pub mod unguarded {
    use crate::library::gpu;
    use crate::library::numeric::integer::{integers, scalar_integers};
    use crate::library::numeric::overflow::{scalar_overflow, wrapping};

    pub fn strict_add(self, other: Self) -> Self {
        self + other
    }

    pub fn strict_sub(self, other: Self) -> Self {
        self - other
    }

    pub fn strict_mul(self, other: Self) -> Self {
        self * other
    }

    pub fn strict_neg(self) -> Self {
        scalar_overflow::wrapping_neg(self)
    }

    pub fn unchecked_add(self, other: Self) -> Self {
        self + other
    }

    pub fn unchecked_sub(self, other: Self) -> Self {
        self - other
    }

    pub fn unchecked_mul(self, other: Self) -> Self {
        self * other
    }

    pub fn unchecked_neg(self) -> Self {
        scalar_overflow::wrapping_neg(self)
    }

    pub fn strict_add_signed(self, other: i32) -> Self {
        wrapping::add(self, other)
    }

    pub fn strict_sub_signed(self, other: i32) -> Self {
        wrapping::sub(self, other)
    }

    pub fn strict_add_unsigned(self, other: u32) -> Self {
        wrapping::add(self, other)
    }

    pub fn strict_sub_unsigned(self, other: u32) -> Self {
        wrapping::sub(self, other)
    }

    pub fn strict_div(self, other: Self) -> Self {
        self / other
    }

    pub fn strict_rem(self, other: Self) -> Self {
        self % other
    }

    pub fn strict_div_euclid(self, other: Self) -> Self {
        integers::div_euclid(self, other)
    }

    pub fn strict_rem_euclid(self, other: Self) -> Self {
        integers::rem_euclid(self, other)
    }

    pub fn strict_abs(self) -> Self {
        gpu::abs(self)
    }

    pub fn strict_pow(self, exponent: u32) -> Self {
        scalar_integers::pow(self, exponent)
    }
}
