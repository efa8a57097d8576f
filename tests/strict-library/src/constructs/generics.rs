//! Generic functions, structs and impls, over types and constants.

use core::ops::Add;
use gpu::prelude::*;

/// The last `N` values.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Ring<T, const N: usize> {
    values: [T; N],
    oldest: usize,
}

#[shader]
impl<T: Copy, const N: usize> Ring<T, N> {
    /// How many values it keeps.
    pub const LENGTH: usize = N;

    /// The first value is the oldest.
    pub const fn new(values: [T; N]) -> Self {
        Self { values, oldest: 0 }
    }

    /// Gives up the oldest value for `value`.
    pub const fn push(&mut self, value: T) -> T {
        let oldest = self.values[self.oldest];
        self.values[self.oldest] = value;
        self.oldest = (self.oldest + 1) % N;
        oldest
    }

    /// The same with values of another type.
    pub fn converted<U: From<T>>(self) -> Ring<U, N> {
        Ring { values: self.values.map(U::from), oldest: self.oldest }
    }
}

/// What can be added up.
#[shader]
pub trait Weigh {
    /// Its share.
    fn weight(&self) -> u32;
}

#[shader]
impl Weigh for u32 {
    fn weight(&self) -> u32 {
        *self % 100
    }
}

#[shader]
impl<T: Weigh, const N: usize> Weigh for Ring<T, N> {
    fn weight(&self) -> u32 {
        self.values.iter().fold(0, |sum, value| sum * 3 + value.weight())
    }
}

/// `second`, unless it weighs less.
#[shader]
pub fn heavier<T: Weigh>(first: T, second: T) -> T {
    if second.weight() < first.weight() {
        first
    } else {
        second
    }
}

/// `step`, twice that, and so on. Only the result shows `N`.
#[shader]
pub fn multiples<T: Copy + Add<Output = T>, const N: usize>(step: T) -> [T; N] {
    let mut values = [step; N];
    for index in 1..N {
        values[index] = values[index - 1] + step;
    }
    values
}

/// Uses all of the above on this crate's types.
#[shader]
#[must_use]
pub fn history(first: u32, second: u32) -> u32 {
    let mut ring = heavier(Ring::new([first, 1, second]), Ring::new(multiples(second % 8)));
    ring.push(heavier(first, second)) ^ ring.weight() ^ Ring::new([first < second; 2]).converted::<u32>().weight()
}
