//! Their impls are in another file.

use gpu::prelude::*;

/// Slices have it too.
#[shader]
pub trait Layer {
    /// Its height.
    fn height(&self) -> u32;
}

/// Closures have it.
#[shader]
pub trait Sampled {
    /// Its value at `place`.
    fn at(&self, place: u32) -> u32;
}

/// Whatever can be multiplied has it.
#[shader]
pub trait Square {
    /// Its product with itself.
    #[must_use]
    fn square(self) -> Self;
}

/// Every iterator of numbers has it.
#[shader]
pub trait Mix {
    /// A digest of the items.
    fn mix(self) -> u32;
}

/// Only iterators can have it.
#[shader]
pub trait Steps: Iterator<Item = u32> + Sized {
    /// The sum of every other item.
    fn strided(self) -> u32 {
        self.step_by(2).fold(0, u32::wrapping_add)
    }
}

/// No iterator, despite its name.
#[shader]
pub trait TileIterator {
    /// How many tiles it has.
    const TILES: u32;
}

/// Only its impls show that it holds an iterator.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Window<I> {
    /// What it reads.
    pub items: I,
    /// The last item.
    pub last: u32,
}
