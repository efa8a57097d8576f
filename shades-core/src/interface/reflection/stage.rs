//! What goes into and comes out of the pipeline.

use crate::graph::Scalar;
use crate::ir::Varying;
use std::borrow::Cow;

/// One scalar or vector at a location. A matrix is one for each column, and `bool` is a `u32`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// The Rust name. Parts of a larger value add `_` and their field or position.
    pub name: Cow<'static, str>,
    /// Its location.
    pub location: u32,
    /// The type of each lane.
    pub scalar: Scalar,
    /// From 1 to 4.
    pub lanes: u32,
}

pub(super) fn attributes(varyings: &[Varying]) -> Vec<Attribute> {
    let attribute = |varying: &Varying| {
        let ty = varying.ty;
        Attribute {
            name: varying.name.clone(),
            location: varying.location.unwrap_or(0),
            scalar: ty.scalar(),
            lanes: ty.lanes(),
        }
    };
    varyings.iter().map(attribute).collect()
}
