//! Its parent has a glob over it.

use gpu::prelude::*;

/// The greatest of some octaves.
#[shader]
#[must_use]
pub fn ridge<const OCTAVES: u32>(seed: u32) -> u32 {
    (0..OCTAVES).map(|octave| super::fbm(seed ^ octave)).fold(0, u32::max)
}
