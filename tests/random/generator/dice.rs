//! The one source of chance, so that a seed means the same program everywhere.

/// A xorshift* generator.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut dice = Self(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1 << 63);
        // Neighbouring seeds start alike.
        dice.0 ^= u64::from(dice.bits());
        dice
    }

    pub fn bits(&mut self) -> u32 {
        self.0 ^= self.0 >> 12;
        self.0 ^= self.0 << 25;
        self.0 ^= self.0 >> 27;
        (self.0.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 32) as u32
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.bits() as usize % limit
    }

    /// Both ends are included.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Picks an item with a chance in proportion to its weight.
    pub fn weighted<T>(&mut self, items: impl IntoIterator<Item = (usize, T)>) -> Option<T> {
        let (mut total, mut chosen) = (0, None);
        for (weight, item) in items {
            total += weight;
            if weight > 0 && self.below(total) < weight {
                chosen = Some(item);
            }
        }
        chosen
    }
}
