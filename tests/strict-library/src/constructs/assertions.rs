//! Assertions and panics.

use gpu::prelude::*;

/// It shows which conditions have run.
#[shader]
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub u32);

#[shader]
impl Budget {
    /// Takes `amount`, or else all that is left. Tells whether that was enough.
    pub const fn spend(&mut self, amount: u32) -> bool {
        let was_enough = amount <= self.0;
        self.0 = self.0.saturating_sub(amount);
        was_enough
    }
}

/// Runs `condition` in every build.
///
/// # Panics
///
/// If it does not hold.
#[shader]
pub fn require(condition: impl FnOnce() -> bool) {
    assert!(condition(), "a requirement is not met");
}

/// Runs `condition` only in a debug build.
#[shader]
pub fn expect(condition: impl FnOnce() -> bool) {
    debug_assert!(condition());
}

/// The price of class 0, 1 or 2.
#[shader]
#[must_use]
pub fn price(class: u32) -> u32 {
    debug_assert!(class < 3, "{class} is too high");
    match class {
        0 => 10,
        1 | 2 => 20 * class,
        _ => unreachable!("there is no class {class}"),
    }
}
