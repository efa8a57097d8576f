//! Rust's control flow, as nested branches and loops that a jump leaves one at a time.

mod branch;
mod choice;
mod exit;
mod iter;
mod join;
mod loops;
mod matching;

pub(super) use exit::{Exits, Leave};
pub(super) use iter::{IterId, Iterators};
pub(super) use join::Sink;
