//! The stages of a program, and what crosses between them.

use super::{FunctionId, Ty, VarId};
use crate::graph::Entry;
use crate::target::Requirements;
use std::borrow::Cow;

/// The length of the longest pipeline.
pub(crate) const MAX_STAGES: usize = 5;

/// One bit for each of the module's stages, by position.
pub(crate) type StageMask = u8;

pub(crate) struct Stage {
    pub entry: &'static Entry,
    pub file: &'static str,
    pub main: FunctionId,
    /// After the first stage, each is the output at the same position of the stage before, which may have more.
    pub inputs: Vec<Varying>,
    pub outputs: Vec<Varying>,
    pub built_ins: Vec<VarId>,
    pub requirements: Requirements,
}

/// One scalar or vector that goes into or out of a stage. Larger values are taken apart.
pub(crate) struct Varying {
    /// The path to it in Rust, joined by `_`.
    pub name: Cow<'static, str>,
    pub variable: VarId,
    /// The location that the user fixed, until `interface` has given each varying one.
    pub location: Option<u32>,
    /// Its first lane in that location. `None` is 0, unsaid.
    pub component: Option<u32>,
    /// Which input of the blend it is, for a fragment stage's output. `None` is 0, unsaid.
    pub index: Option<u32>,
    /// The scalar or vector. `variable` is an array of these where a stage has several vertices.
    pub ty: Ty,
}
