//! What a GPU has and Rust lacks, with a meaning on the CPU so that shaders can be unit-tested.

mod fragment;
mod geometry;
pub(crate) mod image;
pub(crate) mod packing;
pub(crate) mod subgroup;
pub(crate) mod texture;
mod workgroup;

pub use fragment::*;
pub use geometry::*;
pub use image::*;
pub use packing::*;
pub use subgroup::*;
pub use texture::*;
pub use workgroup::*;
