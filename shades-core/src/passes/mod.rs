//! Analyses and rewrites of a linked module.

mod clearing;
mod pad;
mod precision;
mod reach;
mod uniformity;
mod validate;
pub(crate) mod webgl;

pub(crate) use pad::pad_structs;
pub(crate) use precision::relax_precision;
pub(crate) use reach::{TexturePair, Usage, remove_unreached};
pub(crate) use uniformity::check_barriers;
pub(crate) use validate::{can_end, validate};
