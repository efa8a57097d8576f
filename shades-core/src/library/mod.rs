//! The methods of `f32`, the integers, glam's types, slices, `Option` and iterators, written once for both back ends.
//!
//! The macro `#[library(Types..)]` compiles a module with the same front end as `#[shader]`. One
//! function serves all the types that have the method, so it takes its types from its arguments
//! when it is linked. The tests run every method of every type on the drivers.
//!
//! - A `pub fn` is a method or associated function of the listed types. It must take its receiver
//!   exactly as the real one does. Other functions are helpers. `#[library(trait ..)]` is for
//!   methods that come from a trait, and `#[stands_for(path)]` marks a free function.
//!   A method that some of those types lack needs a row in `library/partial.rs` of `shades-macros`.
//! - `#[given(DefaultOf<R>)]` and the like, from `witness/given.rs`, pass impls as last arguments of type `Given`.
//!   They can name `Self`, the call's result `R`, and its arguments `A0`, `A1` and so on.
//! - A method that takes its result as a turbofish, as `sum::<f32>()` does, declares `<R>`. Any other name stands for
//!   the type of its one argument, or what that refers to.
//! - There are no method calls. Call [`gpu`]'s functions and other library functions by path.
//! - `Self` is the receiver's type, or the type named in the call, or else the caller's `Self`.
//!   `Lane` is its lane or element. `Output` is the call's result as rustc typed it; only a function
//!   that is declared to return `Output`, and its helpers, can name it. If a parameter is declared as
//!   `Argument`, `Output` is that argument's type instead.
//! - `Vec3(..)` and `Self(..)` construct a vector as in GLSL, a matrix from its columns, and a struct from its fields.
//! - An integer literal takes the type of the parameter, or of the other operand, even a float's.
//!   So a parameter that can be given a literal must be declared as a scalar type, `Self`, `Lane`
//!   or `Output`. Those and slices are also what an argument reaches through `Deref`. Other types in signatures are
//!   documentation.
//! - `Quat` is a `Vec4` here, `Vec3A` a `Vec3`, `usize` a `u32`, and `isize` an `i32`.
//! - A body that is one expression is inlined; any other becomes a function in the output.
//!   `#[inline]` and `#[inline(never)]` overrule that.
//! - An argument that an inlined body mentions twice gets a temporary. `#[inline(always)]` leaves it
//!   out, for a body that evaluates each argument once at most, apart from constants and questions.

mod chunks;
mod gather;
mod geometry;
#[allow(non_upper_case_globals)]
pub mod gpu;
mod iterator;
mod language;
mod numeric;
mod option;
mod result;
mod slice;
mod sorted;
mod stage;
mod texture;
mod traits;
mod tuple;
mod workgroup;

pub(crate) use chunks::subarray;
pub(crate) use gather::depth_gather;
pub(crate) use iterator::{hints, sources, totals};
pub(crate) use language::{functions, operators};
pub(crate) use numeric::{comparisons, float_limits, integer_limits};
pub(crate) use slice::any_slice::Others as OfSlices;
pub(crate) use traits::{by_name, wrapping};
pub(crate) use tuple::Regrouped;

use crate::graph::{Fact, Scalar, Type};

pub(crate) const QUAT_PRODUCT: Fact = numeric::quats::product;
pub(crate) const AFFINE_PRODUCT: Fact = numeric::affines::product;

/// What `From` does between two of std's and glam's types. Nearly all only regroup their scalars.
pub(crate) const fn conversion(from: &Type, to: &Type) -> &'static Fact {
    match (from, to) {
        (Type::Struct(_), Type::Matrix(_)) => &numeric::affines::to_matrix,
        (Type::Vector(Scalar::Bool, _), Type::Array(Type::Scalar(Scalar::U32), _)) => &numeric::masks::to_words,
        _ => &gpu::reshape,
    }
}

#[allow(non_snake_case, missing_docs)]
mod swizzle {
    use glam::prelude::*;
    shades_macros::swizzles!();
}

/// The traits that hold the siblings for paths such as `Iterator::count`, under the names of std's.
pub mod iterator_traits {
    pub use super::iterator::any_iterator::{ByValue as Iterator, with_next_back::ByValue as DoubleEndedIterator};
    pub use super::iterator::exact_iterator::ByValue as ExactSizeIterator;
    pub use super::iterator::into_iterator::ByValue as IntoIterator;
}

/// The traits that hold the siblings of all these methods.
pub mod methods {
    pub use super::chunks::{divided_slice::methods::*, exact_chunks::methods::*};
    pub use super::geometry::stream::methods::*;
    pub use super::iterator::{any_iterator::methods::*, exact_iterator::methods::*, into_iterator::methods::*};
    pub use super::iterator::{
        inclusive_range::methods::*, lookahead::methods::*, range_from::methods::*, range_to::methods::*,
        ranges::methods::*,
    };
    pub use super::numeric::methods::*;
    pub use super::option::{any_option::methods::*, condition::methods::*, ordering::methods::*};
    pub use super::result::{any_result::methods::*, control_flow::methods::*};
    pub use super::slice::{any_slice::methods::*, array::methods::*};
    pub use super::sorted::sorted_slice::methods::*;
    pub use super::swizzle::{from_2_lanes::methods::*, from_3_lanes::methods::*, from_4_lanes::methods::*};
    pub use super::texture::methods::*;
    pub use super::workgroup::atomic::methods::*;
}

/// The modules with methods that only some of their types have. A body imports the traits of those as it needs them.
pub mod partial {
    pub use super::{
        chunks::divided_slice, chunks::exact_chunks, iterator::any_iterator, numeric::partial::*, option::any_option,
        result::any_result, texture::any_texture, texture::layered, texture::plain,
    };
}

/// The twins of free functions.
pub mod twins {
    pub use super::iterator::sources::twins::*;
    pub use super::language::functions::twins::*;
    pub use super::numeric::twins::*;
    pub use super::stage::fragment::twins::*;
    pub use super::workgroup::barrier::twins::*;
    pub use crate::witness::{from_fn, from_mut, from_ref, repeat, repeat_n};
}

pub use workgroup::subgroup::twins as subgroup_twins;
