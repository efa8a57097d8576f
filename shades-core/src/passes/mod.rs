//! Analyses and rewrites of a linked module.

mod pad;
mod reach;
mod uniformity;
mod validate;

pub(crate) use pad::pad_structs;
pub(crate) use reach::{TexturePair, Usage, remove_unreached};
pub(crate) use uniformity::check_barriers;
pub(crate) use validate::{can_end, validate};
