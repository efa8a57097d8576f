//! What a GPU has and Rust lacks, with a meaning on the CPU so that shaders can be unit-tested.

mod fragment;
mod geometry;
pub(crate) mod packing;
mod texture;

pub use fragment::*;
pub use geometry::*;
pub use packing::*;
pub use texture::*;
