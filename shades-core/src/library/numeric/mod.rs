//! The methods of numbers and of glam's types. `docs/library.md` says what they promise.
//!
//! Most functions work lane by lane, so that one serves a scalar and every width of vector.

mod affine;
mod bits;
mod compare;
mod constructors;
mod exponential;
mod float;
mod geometry;
mod integer;
mod lanewise;
mod matrix;
mod overflow;
mod packing;
mod quaternion;
mod rotation;
mod strict;
mod transform;
mod trigonometry;
mod vector;

pub(crate) use {affine::affines, quaternion::quats, vector::masks};

pub mod methods {
    pub use super::affine::{affine2::methods::*, affine3::methods::*, affines::methods::*};
    pub use super::bits::{bit_patterns::methods::*, shifts::methods::*};
    pub use super::compare::{float_limits::methods::*, integer_limits::methods::*, vector_limits::methods::*};
    pub use super::exponential::{exponentials::methods::*, scalar_exponentials::methods::*};
    pub use super::float::{classes::methods::*, floats::methods::*, interpolation::methods::*};
    pub use super::float::{float_ext::methods::*, scalar_floats::methods::*};
    pub use super::geometry::{directions::methods::*, norms::methods::*, plane::methods::*};
    pub use super::geometry::{plane_angles::methods::*, space::methods::*};
    pub use super::integer::{integer_vectors::methods::*, integers::methods::*, scalar_integers::methods::*};
    pub use super::matrix::{matrices::methods::*, size2::methods::*, size3::methods::*, size4::methods::*};
    pub use super::overflow::{scalar_overflow::methods::*, wrapping::methods::*};
    pub use super::quaternion::quats::methods::*;
    pub use super::strict::unguarded::methods::*;
    pub use super::transform::{flat::methods::*, transforms::methods::*};
    pub use super::trigonometry::{angles::methods::*, sines::methods::*};
    pub use super::vector::{arrays::methods::*, masks::methods::*, vectors::methods::*};
}

pub mod twins {
    pub use super::constructors::free::twins::*;
    pub use super::packing::packed::twins::*;
}

pub(crate) use compare::{comparisons, float_limits, integer_limits};

/// The modules with methods that only some of their types have.
pub mod partial {
    pub use super::{
        bits::bit_patterns, float::classes, geometry::directions, integer::integer_vectors, integer::integers,
        integer::scalar_integers, matrix::matrices, matrix::size3, overflow::scalar_overflow, overflow::wrapping,
        strict::unguarded, transform::transforms, vector::arrays, vector::vectors,
    };
}
