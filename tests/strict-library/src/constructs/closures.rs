//! Closures and functions as arguments.

use gpu::prelude::*;

/// It is not `Copy`, so a closure that gives it away is only `FnOnce`.
#[shader]
#[derive(Debug)]
pub struct Ticket<T>(pub T);

#[shader]
impl<T> Ticket<T> {
    /// Hands what it holds to `action`.
    pub fn redeem<R>(self, action: impl FnOnce(T) -> R) -> R {
        action(self.0)
    }
}

/// Applies `function` to its own result.
#[shader]
pub fn twice<T>(value: T, function: impl Fn(T) -> T) -> T {
    function(function(value))
}

/// Visits the octal digits, from the lowest.
#[shader]
pub fn each_digit(mut number: u32, mut visit: impl FnMut(u32)) {
    while number > 0 {
        visit(number % 8);
        number /= 8;
    }
}

/// Calls `make` only if it is `wanted`.
#[shader]
pub fn if_wanted<T>(wanted: bool, make: impl FnOnce() -> T) -> Option<T> {
    wanted.then(make)
}

/// A function to pass around.
#[shader]
#[must_use]
pub const fn hash(seed: u32) -> u32 {
    (seed ^ seed >> 7).wrapping_mul(0x2c1b_3c6d)
}

/// Any function of one word.
pub type Mixer = fn(u32) -> u32;

/// A table of functions.
#[shader]
pub const MIXERS: [Mixer; 2] = [hash, |word| word.rotate_left(5)];

/// Another crate's impl chooses the function.
#[shader]
pub trait Mixed {
    /// What `mixed` applies twice.
    const MIXER: Mixer = hash;

    /// Applies it.
    #[must_use]
    fn mixed(word: u32) -> u32 {
        twice(word, Self::MIXER)
    }
}

/// Another crate's impl gets one of this crate's closures.
#[shader]
pub trait Visit {
    /// Calls `visit` with each of its parts.
    fn visit(&self, visit: impl FnMut(u32));
}

/// Passes each kind of closure, and a function.
#[shader]
pub fn digest(parts: &impl Visit, salt: u32) -> u32 {
    let (mut state, ticket) = (twice(salt, hash), Ticket(salt));
    parts.visit(|part| state = twice(state, |state| hash(state ^ part)));
    each_digit(salt % 512, |digit| state = state.rotate_left(digit));
    if_wanted(state % 2 == 1, move || ticket).map_or(state, |ticket| ticket.redeem(|held| held ^ state))
}
