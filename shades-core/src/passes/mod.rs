//! Analyses and rewrites of a linked module.

mod reach;
mod uniformity;

pub(crate) use reach::{TexturePair, Usage, remove_unreached};
pub(crate) use uniformity::check_barriers;
