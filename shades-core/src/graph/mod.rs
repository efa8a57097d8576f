//! The graph that `#[shader]` writes beside each function, as `const` data.
//!
//! A [`Function`] is a flat array of [`Node`]s that mirrors the Rust source. What the macro cannot
//! see (types, callees, operator impls) rustc works out and stores beside it as [`Fact`]s.

mod binding;
mod built_in;
mod fact;
mod format;
mod handle;
mod interface;
mod kind;
mod mode;
mod node;
mod operation;
mod placement;
mod primitive;
mod resource;
mod shape;
mod stage;
mod tables;
mod texture;
mod types;

pub use binding::{Api, ExplicitBinding, GroupParam, GroupType, Register, SpecConstant};
pub use built_in::BuiltIn;
pub(crate) use built_in::{BuiltInAccess, Direction};
pub use fact::{Constant, Exact, Fact, Found, Graph, Implicit, Intrinsic, Named, ReadConstant, Samples};
pub use format::Format;
pub(crate) use format::{Encoding, for_formats};
pub use handle::ScopedHandle;
#[doc(hidden)]
pub use interface::has_position;
pub(crate) use interface::{count as count_built_in, is_lone_position};
pub use kind::{StageKind, Stages};
pub use mode::{Domain, Emission, Mode, Spacing, Tessellator};
pub use node::{
    Arm, Binding, ClosureCode, FactId, Fields, Label, Node, NodeId, Operator, Pattern, PatternId, VariableId, Which,
};
pub use operation::{AtomicOp, Barrier, Operation, SubgroupOp};
pub(crate) use operation::{atomics, subgroups};
pub use placement::{Feed, Interpolation, Placement, Promise, Sampling};
pub use primitive::Primitive;
pub(crate) use primitive::{
    Glsl as GlslSpelling, Spelling, Spirv as SpirvSpelling, Yields, functions as primitives, spell,
};
pub use resource::Role;
#[cfg(feature = "build")]
pub(crate) use shape::LOADED;
pub use stage::{Entry, EntryParam};
pub(crate) use tables::Record;
pub use tables::{Nodes, Patterns, Variables};
pub(crate) use texture::functions as textures;
pub use texture::{Dimension, Handle, ImageAccess, SampleType, TextureOp};
pub(crate) use types::last_segment;
pub use types::{Enum, Field, Impls, Scalar, Struct, Type, Variant, Visible};

use core::any::TypeId;

/// One function, instantiated for its generic arguments.
pub struct Function {
    /// Tells this instantiation from all others, in the same way in every build.
    pub id: TypeId,
    /// The name that the output gives it.
    pub name: &'static str,
    /// The Rust file that defines it. Empty for the built-in library.
    pub file: &'static str,
    /// The path of its module, likewise.
    pub module: &'static str,
    /// The parameters, `self` first.
    pub params: &'static [Param],
    /// The return type, unless it is an `impl Trait` or left to the library's arguments.
    pub output: Option<&'static Type>,
    /// Whether calls are replaced by the body. Of a user's functions, these are generic over a closure or iterator.
    pub inline: bool,
    /// Whether it has a type parameter or a `where`, or is a trait's default method.
    ///
    /// Rust then knows less of its types than the graph does.
    pub is_generic: bool,
    /// The root of the body: a [`Node::Body`].
    pub body: NodeId,
    /// Expressions and statements, with their Rust lines.
    pub nodes: Nodes,
    /// The patterns that nodes refer to.
    pub patterns: Patterns,
    /// Every declaration, parameters included.
    pub variables: Variables,
    /// What rustc inferred, in groups of [`FACTS_PER_GROUP`] at most. The last may tell of the types that the body makes.
    pub facts: &'static [&'static [Fact]],
    /// The constants that the body names.
    pub constants: &'static [Constant],
}

/// A [`FactId`] is its group's index times this, plus its position in the group.
pub const FACTS_PER_GROUP: u32 = 16;

impl Function {
    /// Whether it is shades's own, and not the user's.
    #[inline(always)]
    pub(crate) fn is_library(&self) -> bool {
        self.file.is_empty()
    }

    /// Looks a fact up.
    pub fn fact(&self, id: FactId) -> &'static Fact {
        &self.facts[(id / FACTS_PER_GROUP) as usize][(id % FACTS_PER_GROUP) as usize]
    }
}

/// A parameter of a [`Function`].
pub struct Param {
    /// What the argument is bound to.
    pub pattern: PatternId,
    /// How the argument arrives.
    pub passing: Passing,
    /// The declared type, where there is one to describe.
    pub ty: Option<&'static Type>,
}

impl Param {
    /// Whether the argument arrives as a `&mut`, which Rust may take of a receiver unasked.
    #[inline(always)]
    pub(crate) fn is_lent(&self) -> bool {
        self.passing == Passing::Mutable || (self.passing == Passing::Receiver && self.reference_name().is_some())
    }

    /// The name of the declared type, if that is a `&mut`.
    #[inline(always)]
    pub(crate) fn reference_name(&self) -> Option<&'static str> {
        match self.ty? {
            Type::Mutable(name) => Some(name()),
            Type::Named(name) => Some(name()).filter(|name| name.starts_with("&mut ")),
            _ => None,
        }
    }
}

/// How a parameter takes its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// As it is written at the call.
    Plain,
    /// `self`: the receiver is dereferenced until it is a value.
    Receiver,
    /// `&T` or `&self`.
    Shared,
    /// `&mut T` or `&mut self`.
    Mutable,
}

/// One declaration. Its [`VariableId`] is unique; its handle only among the variables in scope.
pub struct Variable {
    /// The Rust name, without `r#`.
    pub name: &'static str,
    /// Where it lives.
    pub handle: ScopedHandle,
    /// How often the body mentions it, saturating.
    pub uses: u8,
}
