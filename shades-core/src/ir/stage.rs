//! The stages of a program, and what crosses between them.

use super::{FunctionId, VarId};
use crate::graph::Entry;
use std::borrow::Cow;

/// The length of the longest pipeline.
pub(crate) const MAX_STAGES: usize = 5;

/// One bit for each of the module's stages, by position.
pub(crate) type StageMask = u8;

pub(crate) struct Stage {
    pub entry: &'static Entry,
    pub file: &'static str,
    pub main: FunctionId,
    pub inputs: Vec<Varying>,
    pub outputs: Vec<Varying>,
    pub built_ins: Vec<VarId>,
}

/// One scalar or vector that goes into or out of a stage. Larger values are taken apart.
pub(crate) struct Varying {
    /// The path to it in Rust, joined by `_`.
    pub name: Cow<'static, str>,
    pub variable: VarId,
    /// The location that the user fixed, until `interface` has given each varying one.
    pub location: Option<u32>,
}
