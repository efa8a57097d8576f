//! Conditional code, imported variants and std's traits by name.

use core::ops::{Add, Deref};
use gpu::prelude::*;

use Test::{Always, Nearer};

/// A distance from the camera.
#[shader]
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Depth {
    /// In metres.
    pub metres: f32,
    /// For a debugger.
    #[cfg(target_os = "none")]
    pub label: &'static str,
}

/// What lets a fragment through.
#[shader]
#[derive(Clone, Copy, Debug)]
pub enum Test {
    /// Nothing stops it.
    Always,
    /// It must be in front of this.
    Nearer(Depth),
}

#[shader]
impl Add<f32> for Depth {
    type Output = Self;

    fn add(self, bias: f32) -> Self {
        Self {
            metres: self.metres.add(bias),
            #[cfg(target_os = "none")]
            label: self.label,
        }
    }
}

#[shader]
impl Deref for Depth {
    type Target = f32;

    fn deref(&self) -> &f32 {
        &self.metres
    }
}

/// Whether `depth` passes `test`.
#[shader]
#[must_use]
pub fn passes(test: Test, depth: Depth) -> bool {
    #[cfg(not(target_os = "none"))]
    let depth = depth.add(0.25);
    match test {
        Always => true,
        Nearer(limit) => depth.lt(&limit) && depth.is_finite(),
    }
}
