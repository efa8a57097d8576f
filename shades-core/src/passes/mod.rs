//! Analyses and rewrites of a linked module.

mod reach;

pub(crate) use reach::{Usage, remove_unreached};
