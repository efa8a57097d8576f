//! What the output of `#[shader]` refers to. None of it is public API.
//!
//! The macro sees no types. Beside each function it puts a copy of the body that is never run, in
//! which calls to the functions here have result *types* that stand for a [`Fact`]. Constants then
//! read those types back as data. rustc's own inference and lookup thus decide every type and callee.

#![allow(missing_docs, non_snake_case, non_camel_case_types)]

mod any_iterator;
mod as_data;
mod binding;
pub mod by_name;
mod bytes;
mod call;
mod clone;
mod coercion;
mod conversion;
mod given;
mod hiding;
mod implicit;
mod inferred;
mod iterator;
mod late_impl;
pub mod namesake;
mod operator;
mod outranked;
mod pointer;
mod question;
mod reader;
pub mod seen;
mod settle;
mod slot;
mod stand_in;
mod total;
mod unseen;
mod value;
mod wrapping;
mod written;

pub use crate::gpu::Emitter;
pub use crate::graph::*;
pub use crate::interface::check_offset;
pub use crate::program::FromEntry;
pub use any_iterator::*;
pub use as_data::*;
pub use binding::*;
pub use bytes::*;
pub use call::{Named, *};
pub use clone::*;
pub use coercion::*;
pub use conversion::Plain;
pub use given::*;
pub use hiding::*;
pub use implicit::{Found, *};
pub use late_impl::*;
pub use operator::{Operator, *};
pub use pointer::*;
pub use question::*;
pub use reader::*;
pub use settle::*;
pub use slot::*;
pub use stand_in::*;
pub use total::*;
pub use unseen::*;
pub use value::*;
pub(crate) use written::Written;

/// The types of the built-ins.
pub mod types {
    pub use core::primitive::{bool, f32, i32, u32};
    pub use glam::{UVec3, Vec2, Vec3, Vec4};

    pub type OuterLevels = [f32; 4];
    pub type InnerLevels = [f32; 2];
}

/// What a graph imports, under names that cannot hide the user's.
pub mod data {
    pub use super::{
        Arm as __Arm, Binding as __Binding, ClosureCode as __Closure, Constant as __Constant, Fact as __Fact,
        Function as __Function, Intrinsic as __Intrinsic, Node as __N, Nodes as __Nodes, Param as __Param,
        Passing as __Passing, Pattern as __P, Patterns as __Patterns, Twin as __Twin, Value as __Value,
        Variables as __Variables, Which as __Which, erased as __erased, id as __id, reader as __constant,
        seen as __seen, slot as __slot, write_constant as __write_constant,
    };
    pub use crate::graph::Operator as __Op;
    pub use core::option::Option::{None as __None, Some as __Some};

    pub const __NO_LISTS: &[super::NodeId] = &[];
    pub const __NO_NAMES: &[&str] = &[];
    pub const __NO_NODES: &[__N] = &[];
    pub const __NO_PATTERNS: &[__P] = &[];
    pub const __NO_CONSTANTS: &[__Constant] = &[];
}

/// What it imports instead if it has a copy of the body.
pub mod common_scope {
    pub use super::by_name::{CommonFunctions as _, CommonMethods as _};
    pub use super::scope::*;
}

/// The same for a copy that declares all its own stand-ins.
pub mod scope {
    pub use super::by_name::{self as __by_name, InScope as _};
    pub use super::data::*;
    pub use super::inferred::ShaderFunctionOf as __FunctionOf;
    pub use super::outranked::questions as __outranked;
    pub use super::{
        Constructor as _, Indexed as _, LeftFirst as _, MentionedFunction as _, Owner as _, ResultVariant as _,
        RightFirst as _, SampledTransient as _, SomeTransient as _, SomeValue as _, StdVariants as _,
    };
    pub use super::{
        InShader as __InShader, NoTwin as __NoTwin, ShaderFunction as __ShaderFunction, ShaderMethod as __ShaderMethod,
        ShaderOperator as __Operator, ShaderRemainder as __Remainder, Unhidden as __Unhidden, any as __any,
        array_of as __array_of, giving as __giving, keyed as __keyed, lent_methods as __lent_methods,
        mentioned as __mentioned, name_of as __name_of, namesake as __namesake, nothing as __nothing, on as __on,
        op as __op, open as __open, operands as __operands, peek as __peek, read as __read, same as __same,
        sampled as __sampled, sampler as __sampler, single as __single, tie as __tie, type_named as __type,
        type_of as __type_of, typed as __typed, unhidden as __unhidden,
    };
    pub use crate::glam as __glam;
    pub use crate::library::{
        iterator_traits as __iterator_traits, methods::*, partial as __partial, twins as __twins,
    };
    // With these in scope, a user's plain trait that reuses one of their names is ambiguous, not silently ours.
    pub use glam::{FloatExt as _, Vec2Swizzles as _, Vec3Swizzles as _, Vec4Swizzles as _};

    /// Few expressions need these, and every trait in scope slows rustc down.
    pub mod __questions {
        pub use super::super::{
            BorrowedCode as _, Callable as _, CallableInPlace as _, ClonesItself as _, ClonesTransient as _,
            ClonesUnseen as _, ClonesValue as _, Converts as _, Dereferences as _, Described as _, IntoIterates as _,
            Iterates as _, LacksImpl as _, NeedsNoImpl as _, NothingImplicit as _, OnBothSides as _, OtherCallee as _,
            OtherOutput as _, OutputOnBothSides as _, OwnType as _, OwnedCode as _, Safe as _, Settled as _,
            ShapedOutput as _, SubstitutesImpl as _, Unanswered as _, Undescribed as _, WithoutSubtrait as _,
            about as __about,
        };
    }
}
