//! Judges generated programs. `docs/testing.md` describes the method.

mod check;
mod digest;

pub use check::{Entry, check, serve};
pub use digest::{Digest, after_swaps, either, element};
