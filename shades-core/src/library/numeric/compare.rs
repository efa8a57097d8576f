//! Comparisons, minima and maxima.
//!
//! The GPU's `min`, `max` and `clamp` may return either operand if one is NaN. Rust has three
//! rules: `f32::max` skips a NaN, `f32::clamp` keeps it, and glam's vectors give the right operand.

use shades_macros::library;

#[library(f32)]
pub mod float_limits {
    use crate::library::{gpu, numeric::float::classes};

    pub fn min(self, other: f32) -> f32 {
        gpu::min_number(self, other)
    }

    pub fn max(self, other: f32) -> f32 {
        gpu::max_number(self, other)
    }

    pub fn clamp(self, min: f32, max: f32) -> f32 {
        clamp_number(self, min, max)
    }

    /// The instruction is undefined for crossed bounds. The linker knows this function, and what it gives.
    #[inline(never)]
    fn clamp_number(x: f32, low: f32, high: f32) -> f32 {
        if classes::is_nan_mask(x) { x } else { gpu::clamp(x, low, gpu::max(low, high)) }
    }
}

/// Skipping a NaN gives the right operand too, provided that this is a number.
#[library(Vec2, Vec3, Vec3A, Vec4)]
pub mod vector_limits {
    use crate::library::gpu;
    use crate::library::numeric::float::classes;
    use glam::prelude::*;

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        if gpu::is_known_number(other) { gpu::min_number(self, other) } else { smaller(self, other) }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        if gpu::is_known_number(other) { gpu::max_number(self, other) } else { larger(self, other) }
    }

    #[inline(always)]
    pub fn clamp(self, low: Self, high: Self) -> Self {
        min(max(self, low), high)
    }

    #[inline(never)]
    pub fn min_element(self) -> f32 {
        gpu::reduce(self, |a, b| smaller(a, b))
    }

    #[inline(never)]
    pub fn max_element(self) -> f32 {
        gpu::reduce(self, |a, b| larger(a, b))
    }

    #[inline(never)]
    fn smaller(a: _, b: _) -> _ {
        unless_nan(b, gpu::select(b, a, a < b))
    }

    #[inline(never)]
    fn larger(a: _, b: _) -> _ {
        unless_nan(b, gpu::select(b, a, a > b))
    }

    /// A driver may turn a comparison and a choice into its own `min`, which skips NaN.
    #[inline(always)]
    fn unless_nan(right: _, chosen: _) -> _ {
        gpu::select(chosen, right, classes::is_nan_mask(right))
    }
}

/// Through `Ord`, these serve the scalars too.
#[library(IVec2, IVec3, IVec4, UVec2, UVec3, UVec4)]
pub mod integer_limits {
    use crate::library::gpu;
    use glam::prelude::*;

    pub fn min(self, other: Self) -> Self {
        gpu::min(self, other)
    }

    pub fn max(self, other: Self) -> Self {
        gpu::max(self, other)
    }

    /// The instruction is undefined for crossed bounds.
    #[inline(always)]
    pub fn clamp(self, low: Self, high: Self) -> Self {
        if gpu::is_known_below(low, high) { gpu::clamp(self, low, high) } else { gpu::min(gpu::max(self, low), high) }
    }
}

/// `Ord` and `PartialOrd` for scalars.
#[library]
pub mod comparisons {
    use crate::library::{gpu, numeric::float::classes};
    use core::cmp::Ordering;

    #[inline(never)]
    fn cmp(&self, other: &Self) -> Ordering {
        if self < other {
            Ordering::Less
        } else if self > other {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }

    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        gpu::maybe(!(gpu::is_float(self) && (classes::is_nan(self) || classes::is_nan(other))), cmp(self, other))
    }
}
