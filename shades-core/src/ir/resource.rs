//! What a program takes from the host, other than vertices.

use super::{ExprId, Module, Run, StageMask, VarId};
use crate::graph::{self, EntryParam, ExplicitBinding, ImageAccess, Role, ScopedHandle, TextureOp, Type};
use crate::target::Target;

/// A buffer, texture or sampler. Stages that use one name share one resource.
pub(crate) struct Resource {
    /// The parameter's name or, in a bind group, `parameter.field`.
    pub name: &'static str,
    pub group: Option<&'static str>,
    /// What it is on the target. A push constant on OpenGL, and a loose uniform in a bind group, are `Uniform`.
    pub role: Role,
    pub variable: VarId,
    pub declared: &'static EntryParam,
    pub file: &'static str,
    /// What any of the stages has fixed, until `interface` has given each used resource both parts.
    pub binding: ExplicitBinding,
    /// Whether the slot was fixed for the target's API by name.
    pub is_bound_for_api: bool,
    /// A loose uniform's location on OpenGL, as `binding`.
    pub location: Option<u32>,
    /// Where a loose uniform or push constant lies in its block, once `interface` has placed it.
    pub offset: u32,
    /// The stages that have it as a parameter.
    pub declarers: StageMask,
    /// The stages that take it as `&mut`, or with atomics in it.
    pub writers: StageMask,
}

impl Resource {
    /// Whether it is a loose uniform or push constant, and so has no block to itself.
    #[inline]
    pub fn is_shared(&self) -> bool {
        matches!(self.role, Role::Loose | Role::PushConstant)
    }

    /// Whether it is a struct that ends in a run-time array. Its fields are then the members of its block.
    #[inline]
    pub fn is_open_ended(&self) -> bool {
        let ty = self.declared.field.ty;
        self.role.is_storage() && !matches!(ty, Type::Slice(_)) && ty.tail().is_some()
    }

    pub fn is_in_buffer(&self, target: Target) -> bool {
        self.declared.field.ty.handle().is_none() && (self.role != Role::Loose || target.is_vulkan())
    }
}

/// A specialisation constant. Stages that use one name share one.
pub(crate) struct SpecConstant {
    pub name: &'static str,
    pub ty: &'static Type,
    pub declared: &'static graph::SpecConstant,
    /// Its Rust file and line.
    pub source: (&'static str, u32),
    pub value: ExprId,
    /// If it is left open, the module's constants that hold the defaults of its scalars.
    pub scalars: Run,
    /// The id of the first of those: what the user fixed, until `interface` has given each open constant one.
    pub id: Option<u32>,
}

impl Module {
    /// The name by which the host knows a resource.
    pub fn env_name(&self, variable: VarId) -> &'static str {
        if let ScopedHandle::Env(name) = self[variable].handle { name } else { self[variable].name }
    }

    pub fn image_access(&self, image: &Resource) -> ImageAccess {
        self.memory.image_access(image.variable, image.writers != 0)
    }

    /// The texture of an operation, and its sampler if it has one.
    pub fn texture_operands(&self, op: TextureOp, operands: Run) -> (VarId, Option<VarId>) {
        let handle = |position: usize| self.root(self.list(operands)[position]).expect("a handle is a variable");
        (handle(0), op.samples().then(|| handle(1)))
    }
}
