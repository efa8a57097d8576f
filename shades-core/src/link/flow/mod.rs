//! Rust's control flow, as nested branches and loops that a jump leaves one at a time.

mod adaptor;
mod branch;
mod drive;
mod exit;
mod join;
mod loops;
mod matching;
mod source;

pub(super) use adaptor::{IterId, Iterators};
pub(super) use exit::{Exits, Leave};
pub(super) use join::Sink;
