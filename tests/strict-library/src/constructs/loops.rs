//! Loops, iterators, slices and references.

use core::mem;
use gpu::prelude::*;

/// What the slices here hold.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    /// Below 16 at first.
    pub mass: u32,
    /// Whether it counts.
    pub alive: bool,
}

/// It lends its array out.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Swarm([Particle; 4]);

#[shader]
impl Swarm {
    /// Takes a particle from each number.
    #[must_use]
    pub fn new(seeds: [u32; 4]) -> Self {
        Self(seeds.map(|seed| Particle { mass: seed % 16, alive: seed % 3 != 0 }))
    }

    /// The first `count` particles.
    #[must_use]
    pub fn front(&self, count: usize) -> &[Particle] {
        &self.0[..count]
    }

    /// All particles.
    pub const fn all_mut(&mut self) -> &mut [Particle] {
        &mut self.0
    }

    /// The masses of those that are alive.
    pub fn masses(&self) -> impl Iterator<Item = u32> + '_ {
        self.0.iter().filter(|particle| particle.alive).map(|particle| particle.mass)
    }

    /// Adds to every mass but the first, and exchanges the outer two.
    pub fn feed(&mut self, amounts: [u32; 2]) {
        for amount in amounts {
            for particle in &mut self.0[1..] {
                let mass = &mut particle.mass;
                *mass = *mass * 2 + amount;
            }
        }
        let [first, .., last] = &mut self.0;
        mem::swap(&mut first.mass, &mut last.mass);
    }
}

/// Moves each item one place up. Gives the one that drops out.
#[shader]
pub fn shift_in<T>(items: &mut [T], mut carried: T) -> T {
    for item in items {
        carried = mem::replace(item, carried);
    }
    carried
}

/// Takes another crate's chain of adaptors.
#[shader]
pub fn digits(items: impl IntoIterator<Item = u32>) -> u32 {
    items.into_iter().take(5).fold(1, |number, item| number * 16 + item % 16)
}

/// Uses the common adaptors and consumers.
#[shader]
#[must_use]
pub fn statistics(values: &[u32]) -> [u32; 8] {
    let small = values.iter().map(|value| value % 16);
    [
        small.clone().zip(1..).map(|(value, weight)| value * weight).sum(),
        small.clone().rev().skip(1).map(|value| value + 1).product(),
        digits(values.iter().copied().step_by(2).chain(small.clone().take_while(|&value| value > 2))),
        small.clone().enumerate().filter_map(|(index, value)| (index != 1).then_some(value)).max().unwrap_or(16),
        small.clone().flat_map(|value| [value, value ^ 5]).min().unwrap_or(16),
        small.clone().find(|value| value % 2 == 1).unwrap_or(16),
        u32::from(small.clone().any(|value| value == 0)) + 2 * u32::from(small.clone().all(|value| value > 3)),
        u32::from(small.clone().position(|value| value > 7) == Some(small.filter(|&value| value < 4).count())),
    ]
}
