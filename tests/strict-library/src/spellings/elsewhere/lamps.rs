//! A file that only a `#[path]` leads to.

use gpu::prelude::*;

/// It is no module.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct light {
    /// Any number.
    pub power: u32,
}

#[shader]
impl light {
    /// One of half this power.
    #[must_use]
    pub const fn new(power: u32) -> Self {
        Self { power: power / 2 }
    }
}

/// Nor is this.
#[shader]
#[derive(Clone, Copy, Debug)]
pub enum mode {
    /// It is no constant.
    off,
    /// It is no function.
    dim(u32),
}
