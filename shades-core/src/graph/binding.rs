//! What `#[binding(..)]`, `#[bind_group]` and `#[spec_constant]` say.

use super::{EntryParam, ReadConstant, StageKind, Type};
use crate::target::Target;
use core::fmt;

/// One `#[binding(..)]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// The only stage that it is for.
    pub stage: Option<StageKind>,
    /// The only API that it is for.
    pub api: Option<Api>,
    /// What it fixes.
    pub binding: ExplicitBinding,
}

/// A way to bind resources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// OpenGL and OpenGL ES.
    Gl,
    /// SPIR-V, and Vulkan's GLSL.
    Vulkan,
}

/// The parts of a binding that the user fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExplicitBinding {
    /// The descriptor set.
    pub set: Option<u32>,
    /// The binding in that set.
    pub slot: Option<u32>,
}

impl Register {
    /// The most specific one that applies. The macro has refused any that could tie.
    #[inline]
    pub(crate) fn choose(all: &[Self], stage: StageKind, target: Target) -> Option<&Self> {
        let api = if target.is_vulkan() { Api::Vulkan } else { Api::Gl };
        let applies = |own: &&Self| own.stage.is_none_or(|own| own == stage) && own.api.is_none_or(|own| own == api);
        all.iter().filter(applies).max_by_key(|own| (own.stage.is_some(), own.api.is_some()))
    }
}

impl ExplicitBinding {
    /// All that either fixes, unless they disagree.
    #[inline]
    pub(crate) fn merge(self, other: Self) -> Option<Self> {
        let part = |a: Option<u32>, b: Option<u32>| a.zip(b).is_none_or(|(a, b)| a == b).then_some(a.or(b));
        Some(Self { set: part(self.set, other.set)?, slot: part(self.slot, other.slot)? })
    }
}

/// A `#[shader(bind_group)]` struct.
pub struct GroupType {
    /// Its fields.
    pub members: &'static [EntryParam],
    /// The `#[binding(..)]`s on the struct.
    pub registers: &'static [Register],
}

/// A `#[bind_group]` parameter.
pub struct GroupParam {
    /// Its type.
    pub group: &'static GroupType,
    /// `parameter.field` for each member, one after another.
    pub paths: &'static [u8],
    /// Whether it is a shared reference, through which no `&mut` member can be written.
    pub is_shared: bool,
}

/// A `#[spec_constant]` parameter.
pub struct SpecConstant {
    /// Its `id`.
    pub id: Option<u32>,
    /// Writes out its `default`, as [`ReadConstant::read`] does.
    pub default: fn(&mut Vec<u64>) -> &'static Type,
}

impl ReadConstant for SpecConstant {
    fn read(&self, scalars: &mut Vec<u64>) -> &'static Type {
        (self.default)(scalars)
    }
}

// A `Role` holds these, and is compared and printed. Each belongs to one parameter, so it equals only itself.
macro_rules! unique {
    ($($ty:ident)*) => {$(
        impl PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                core::ptr::eq(self, other)
            }
        }

        impl Eq for $ty {}

        impl fmt::Debug for $ty {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.debug_struct(stringify!($ty)).finish_non_exhaustive()
            }
        }
    )*};
}
unique!(GroupParam SpecConstant);
