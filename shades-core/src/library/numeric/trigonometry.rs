//! Circular and hyperbolic functions.

use shades_macros::library;

#[library(f32, Vec2, Vec3, Vec3A, Vec4)]
pub mod sines {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn sin(self) -> Self {
        gpu::sin(self)
    }

    pub fn cos(self) -> Self {
        gpu::cos(self)
    }

    pub fn sin_cos(self) -> (Self, Self) {
        (gpu::sin(self), gpu::cos(self))
    }
}

#[library(f32)]
pub mod angles {
    use crate::library::gpu;
    use crate::library::numeric::float::{classes, floats, scalar_floats};
    use core::f32::consts::{LN_2, PI};

    /// From here on, `x * x + 1` is `x * x`, and long before the square overflows.
    const LARGE: f32 = 1e6;

    pub fn to_degrees(self) -> f32 {
        self * 57.295_78
    }

    pub fn to_radians(self) -> f32 {
        self * 0.017_453_292
    }

    pub fn tan(self) -> f32 {
        gpu::tan(self)
    }

    pub fn asin(self) -> f32 {
        gpu::asin(self)
    }

    pub fn acos(self) -> f32 {
        gpu::acos(self)
    }

    pub fn atan(self) -> f32 {
        gpu::atan(self)
    }

    /// The instruction is undefined at the origin, and need not see the sign of a zero.
    pub fn atan2(self, x: f32) -> f32 {
        let angle = if classes::is_nan_mask(self) || classes::is_nan_mask(x) {
            f32::NAN
        } else if self != 0.0 || x != 0.0 {
            gpu::atan2(gpu::abs(self), x)
        } else if scalar_floats::is_sign_negative(x) {
            PI
        } else {
            0.0
        };
        floats::copysign(angle, self)
    }

    pub fn sinh(self) -> f32 {
        gpu::sinh(self)
    }

    pub fn cosh(self) -> f32 {
        gpu::cosh(self)
    }

    pub fn tanh(self) -> f32 {
        bounded_tanh(self)
    }

    /// The instruction may divide one infinity by another. At 10 the result is already 1.
    #[inline(never)]
    fn bounded_tanh(x: f32) -> f32 {
        if classes::is_nan_mask(x) { x } else { gpu::tanh(gpu::clamp(x, -10.0, 10.0)) }
    }

    pub fn asinh(self) -> f32 {
        inverse_sinh(self)
    }

    /// The instruction may be `log(x + sqrt(x * x + 1))`, which cancels below 0 and overflows early.
    fn inverse_sinh(x: f32) -> f32 {
        let size = gpu::abs(x);
        floats::copysign(if size > LARGE { gpu::log(size) + LN_2 } else { gpu::asinh(size) }, x)
    }

    pub fn acosh(self) -> f32 {
        inverse_cosh(self)
    }

    #[inline(never)]
    fn inverse_cosh(x: f32) -> f32 {
        if x > LARGE { gpu::log(x) + LN_2 } else { gpu::acosh(x) }
    }

    pub fn atanh(self) -> f32 {
        gpu::atanh(self)
    }
}
