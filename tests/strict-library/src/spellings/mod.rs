//! Items whose names do not show what they are, for another crate to import.

#![allow(non_camel_case_types, non_upper_case_globals)]

#[path = "elsewhere/lamps.rs"]
mod lights;
mod numbers;

mod inline {
    pub(super) mod records;
}

pub use core::ops::Add as Plus;
pub use inline::records::*;
pub use lights::{light, mode};
pub use numbers::*;

use gpu::prelude::*;

/// It has a method of the same name as one of std's.
#[shader]
pub trait Float {
    /// Not std's.
    #[must_use]
    fn abs(self) -> Self;
}

#[shader]
impl Float for f32 {
    fn abs(self) -> Self {
        self - 1.0
    }
}

/// The prelude has this name too.
#[shader]
#[must_use]
pub const fn dpdx(value: u32) -> u32 {
    value ^ 1
}

/// Uses the other files here.
#[shader]
#[must_use]
pub const fn capped(value: u32) -> u32 {
    match value % 5 {
        limit => light::new(value).power,
        unshared => (SEED >> 40) as u32,
        _ => value,
    }
}

#[shader]
impl Plus for Flags {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
