//! A seeded generator of our own, so that no dependency's update can change the shader.

use std::ops::Range;

/// A 64-bit linear congruential generator with Knuth's MMIX constants.
pub struct Random(pub u64);

impl Random {
    pub fn within(&mut self, range: Range<usize>) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        range.start + (self.0 >> 33) as usize % range.len()
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.within(0..100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.within(0..items.len())]
    }
}
