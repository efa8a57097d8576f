//! Lets a case show everything that happened, and in which order, in one number.

use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy, Default)]
pub struct Trace(pub u32);

#[shader]
impl Trace {
    /// Records `value`, and hands it back.
    pub fn note(&mut self, value: u32) -> u32 {
        self.0 = (self.0.rotate_left(5) ^ value).wrapping_mul(0x9e37_79b1).wrapping_add(1);
        value
    }

    pub fn test(&mut self, holds: bool) -> bool {
        self.note(holds as u32) == 1
    }

    pub fn maybe(&mut self, value: Option<u32>) {
        self.note(value.unwrap_or(0xdead));
    }

    pub fn all(&mut self, values: impl IntoIterator<Item = u32>) {
        for value in values {
            self.note(value);
        }
        self.note(0xe0f);
    }
}
