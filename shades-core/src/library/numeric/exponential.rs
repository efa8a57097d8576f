//! Powers and logarithms.

use shades_macros::library;

#[library(f32, Vec2, Vec3, Vec3A, Vec4)]
pub mod exponentials {
    use super::scalar_exponentials;
    use crate::graph::Fact;
    use crate::library::gpu;
    use crate::library::numeric::float::{classes, scalar_floats};
    use crate::library::numeric::lanewise::lanes;
    use glam::prelude::*;

    pub fn exp(self) -> Self {
        gpu::exp(self)
    }

    pub fn exp2(self) -> Self {
        gpu::exp2(self)
    }

    pub fn ln(self) -> Self {
        gpu::log(self)
    }

    pub fn log2(self) -> Self {
        gpu::log2(self)
    }

    const is_root: Fact = Fact::Known(|x, _| x > 0.0 && x < 1.0);
    const is_positive_fraction: Fact = Fact::Known(|x, _| x > 0.0 && x.fract() > 0.0);
    const is_small_and_whole: Fact = Fact::Known(|x, _| x.abs() <= 256.0 && x.fract() == 0.0);
    const is_ordinary_base: Fact = Fact::Known(|x, _| x > 0.0 && x != 1.0 && x.is_finite());

    /// The instruction is undefined for a negative base, and for 0 unless the exponent is positive.
    /// Under a fractional exponent a negative base is outside the domain in Rust too.
    #[inline(always)]
    pub fn powf(self, exponent: f32) -> Self {
        if is_root(exponent) {
            root(self, exponent)
        } else if is_positive_fraction(exponent) {
            gpu::pow(self, exponent)
        } else if is_small_and_whole(exponent) {
            scalar_exponentials::powi(self, exponent as i32)
        } else if is_ordinary_base(self) {
            gpu::pow(self, exponent)
        } else {
            signed_pow(self, exponent)
        }
    }

    /// SwiftShader takes 0 for 2^-127, whose roots are far from 0.
    fn root(base: _, exponent: f32) -> _ {
        lanes::pick(base > 0.0, gpu::pow(base, exponent), base)
    }

    #[inline(never)]
    fn signed_pow(base: _, exponent: f32) -> _ {
        if gpu::lanes(base) > 1 {
            gpu::generate(base, |lane| signed_pow(base[lane], exponent))
        } else if base > 0.0 && base <= f32::MAX && gpu::abs(exponent) <= f32::MAX {
            gpu::pow(base, exponent)
        } else {
            let size = gpu::abs(base);
            let mut power = gpu::pow(size, exponent);
            if exponent == 0.0 || base == 1.0 {
                power = 1.0;
            } else if classes::is_nan_mask(base) || classes::is_nan_mask(exponent) {
                power = f32::NAN;
            } else if size == 1.0 {
                power = 1.0;
            } else if size == 0.0 || size > f32::MAX {
                power = if (size == 0.0) == (exponent > 0.0) { 0.0 } else { f32::INFINITY };
            }
            if base < 0.0 && base >= f32::MIN && gpu::trunc(exponent) != exponent {
                power = f32::NAN;
            }
            if scalar_floats::is_sign_negative(base) && gpu::fract(exponent * 0.5) == 0.5 { -power } else { power }
        }
    }
}

#[library(f32)]
pub mod scalar_exponentials {
    use crate::library::gpu;
    use crate::library::numeric::float::{classes, floats, scalar_floats};
    use core::f32::consts::LOG10_2;
    use glam::prelude::*;

    #[inline(always)]
    pub fn powi(self, exponent: i32) -> f32 {
        if !gpu::is_constant(exponent) {
            whole_pow(self, exponent)
        } else if exponent < 0 {
            1.0 / natural_pow(self, -exponent as u32)
        } else {
            natural_pow(self, exponent as u32)
        }
    }

    fn whole_pow(base: f32, exponent: i32) -> f32 {
        let power = pow_by_squaring(base, gpu::abs(exponent) as u32);
        if exponent < 0 { 1.0 / power } else { power }
    }

    /// For floats and integers alike.
    fn natural_pow(base: _, exponent: u32) -> _ {
        if !gpu::is_constant(exponent) || exponent > 256 {
            pow_by_squaring(base, exponent)
        } else if exponent > 3 {
            if exponent > 5 {
                large_pow(base, exponent)
            } else if exponent == 4 {
                square(base * base)
            } else {
                square(base * base) * base
            }
        } else if exponent > 1 {
            if exponent == 2 { base * base } else { base * base * base }
        } else if exponent == 1 {
            base
        } else {
            gpu::like(base, 1_u32)
        }
    }

    fn large_pow(base: _, exponent: u32) -> _ {
        if exponent & 1 == 0 { square(natural_pow(base, exponent / 2)) } else { natural_pow(base, exponent - 1) * base }
    }

    fn square(squared: _) -> _ {
        squared * squared
    }

    fn pow_by_squaring(mut base: _, mut exponent: u32) -> _ {
        let mut power = gpu::like(base, 1_u32);
        while exponent > 0 {
            if exponent & 1 == 1 {
                power *= base;
            }
            base *= base;
            exponent >>= 1;
        }
        power
    }

    #[inline(never)]
    pub fn cbrt(self) -> f32 {
        if classes::is_finite_mask(self) && self != 0.0 {
            floats::copysign(gpu::pow(gpu::abs(self), 0.333_333_34), self)
        } else {
            self
        }
    }

    /// Scales by a power of two, so that the squares neither overflow nor vanish.
    pub fn hypot(self, other: f32) -> f32 {
        let size = gpu::max(gpu::abs(self), gpu::abs(other));
        let scale = if size > 1e18 {
            8.470_329_5e-22
        } else if size < 1e-18 {
            1.237_94e27
        } else {
            1.0
        };
        if scalar_floats::is_infinite(self) || scalar_floats::is_infinite(other) {
            f32::INFINITY
        } else {
            gpu::length(Vec2(self, other) * scale) / scale
        }
    }

    pub fn log(self, base: f32) -> f32 {
        gpu::log2(self) / gpu::log2(base)
    }

    pub fn log10(self) -> f32 {
        gpu::log2(self) * LOG10_2
    }

    /// Near 0, where the subtraction would cancel, this sums the Taylor series.
    #[inline(never)]
    pub fn exp_m1(self) -> f32 {
        if gpu::abs(self) < 0.25 {
            let tail = 1.0 / 24.0 + self * (1.0 / 120.0 + self / 720.0);
            self * (1.0 + self * (0.5 + self * (1.0 / 6.0 + self * tail)))
        } else {
            gpu::exp(self) - 1.0
        }
    }

    /// Near 0, where the addition would round, this sums the series of 2 atanh(x / (2 + x)).
    #[inline(never)]
    pub fn ln_1p(self) -> f32 {
        if gpu::abs(self) < 0.25 {
            let ratio = self / (2.0 + self);
            let squared = ratio * ratio;
            ratio * (2.0 + squared * (2.0 / 3.0 + squared * (0.4 + squared * (2.0 / 7.0))))
        } else {
            gpu::log(1.0 + self)
        }
    }
}
