//! What a program takes from the host, other than vertices.

use super::{Module, Run, StageMask, VarId};
use crate::graph::{EntryParam, ExplicitBinding, ImageAccess, TextureOp};

/// A buffer, texture or sampler. Stages that use one name share one resource.
pub(crate) struct Resource {
    pub variable: VarId,
    pub declared: &'static EntryParam,
    pub file: &'static str,
    /// What any of the stages has fixed, until `interface` has given each used resource both parts.
    pub binding: ExplicitBinding,
    /// The stages that take it as `&mut`, or with atomics in it.
    pub writers: StageMask,
}

impl Module {
    pub fn image_access(&self, image: &Resource) -> ImageAccess {
        self.memory.image_access(image.variable, image.writers != 0)
    }

    /// The texture of an operation, and its sampler if it has one.
    pub fn texture_operands(&self, op: TextureOp, operands: Run) -> (VarId, Option<VarId>) {
        let handle = |position: usize| self.root(self.list(operands)[position]).expect("a handle is a variable");
        (handle(0), op.samples().then(|| handle(1)))
    }
}
