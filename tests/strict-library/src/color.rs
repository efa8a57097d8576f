//! Items that each have their own attribute.

use core::ops::{Add, Mul};
use gpu::prelude::*;

/// What [`Rgb::luminance`] weighs the channels by.
pub const WEIGHTS: Vec3 = vec3(0.25, 0.5, 0.25);

/// A linear colour.
#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub Vec3);

/// How two colours combine.
#[shader]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// Their sum.
    Add,
    /// The first, scaled by a power of two.
    Expose(i32),
}

#[shader]
impl Rgb {
    /// Equal in all channels.
    #[must_use]
    pub const fn grey(level: f32) -> Self {
        Self(Vec3::splat(level))
    }

    /// How bright it looks.
    #[must_use]
    pub fn luminance(self) -> f32 {
        self.0.dot(WEIGHTS)
    }

    /// Combines it with `other`.
    #[must_use]
    pub fn blend(self, other: impl Into<Self>, mode: Blend) -> Self {
        match mode {
            Blend::Add => self + other.into(),
            Blend::Expose(stops) => self * doubled(stops),
        }
    }
}

#[shader]
impl Add for Rgb {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[shader]
impl Mul<f32> for Rgb {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor)
    }
}

#[shader]
impl From<f32> for Rgb {
    fn from(level: f32) -> Self {
        Self::grey(level)
    }
}

/// `a` at 0, and `b` at 1.
#[shader]
pub fn mix<T>(a: T, b: T, weight: f32) -> T
where
    T: Add<Output = T> + Mul<f32, Output = T>,
{
    a * (1.0 - weight) + b * weight
}

#[shader]
fn doubled(times: i32) -> f32 {
    2.0_f32.powi(times)
}
