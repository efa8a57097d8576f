//! A file that is declared in an inline module.

use core::iter::Map;
use core::ops::Range;
use gpu::prelude::*;

/// A variant has this name too.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Sphere {
    /// Any number.
    pub radius: u32,
}

/// It has that variant.
#[shader]
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Nothing.
    Empty,
    /// Named like what it holds.
    Sphere(Sphere),
}

/// The type of its field turns a function into a pointer.
#[shader]
#[derive(Debug)]
pub struct Mapped {
    /// Any numbers.
    pub items: Map<Range<u32>, fn(u32) -> u32>,
}

/// A set of bits.
#[shader]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags(pub u32);

#[shader]
impl Flags {
    /// It is no variant.
    pub const Visible: Self = Self(1);
}
