//! The stages of a program, and what crosses between them.

use super::{FunctionId, Ty, VarId};
use crate::graph::{BuiltIn, BuiltInAccess, Direction, Entry, Interpolation, Mode, Promise};
use crate::target::{Feature, Requirements, Target};
use std::borrow::Cow;

/// The length of the longest pipeline.
pub(crate) const MAX_STAGES: usize = 5;

/// One bit for each of the module's stages, by position.
pub(crate) type StageMask = u8;

pub(crate) struct Stage {
    pub entry: &'static Entry,
    pub file: &'static str,
    /// The entry point's, as the target must be told it.
    pub mode: Mode,
    pub main: FunctionId,
    /// After the first stage, each is the output at the same position of the stage before, which may have more.
    pub inputs: Vec<Varying>,
    pub outputs: Vec<Varying>,
    pub built_ins: Vec<BuiltInVariable>,
    pub requirements: Requirements,
}

impl Stage {
    /// Whether it is one of the stage's outputs, built in or not.
    pub fn writes(&self, variable: VarId) -> bool {
        self.outputs.iter().any(|output| output.variable == variable)
            || self.built_ins.iter().any(|own| own.variable == variable && own.access.direction == Direction::Out)
    }

    pub fn has_variable(&self, variable: VarId) -> bool {
        self.inputs.iter().chain(&self.outputs).any(|varying| varying.variable == variable)
            || self.built_ins.iter().any(|own| own.variable == variable)
    }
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
    pub rate: Rate,
    /// Integers are flat between stages. Floats have the default unless they cross the rasteriser.
    pub interpolation: Interpolation,
    pub is_invariant: bool,
    pub line: u32,
}

/// How many values of a varying a stage has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rate {
    Single,
    /// One for each of this many vertices.
    Vertices(u32),
    /// One, which all the invocations for a patch share.
    Patch,
}

impl Varying {
    /// The component, if it has to be said.
    pub fn first_lane(&self) -> Option<u32> {
        self.component.filter(|&component| component != 0)
    }

    /// The index, if it has to be said.
    pub fn blend_input(&self) -> Option<u32> {
        self.index.filter(|&index| index != 0)
    }
}

pub(crate) struct BuiltInVariable {
    pub built_in: BuiltIn,
    pub access: &'static BuiltInAccess,
    pub variable: VarId,
    pub promise: Option<Promise>,
    pub line: u32,
}

impl BuiltInVariable {
    /// Whether a uniform stands in for it, which the host sets if it draws from another instance than 0.
    pub fn is_uniform(&self, target: Target) -> bool {
        self.built_in == BuiltIn::BaseInstance && !target.has(Feature::DrawParameters)
    }
}
