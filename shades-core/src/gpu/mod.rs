//! What a GPU has and Rust lacks, with a meaning on the CPU so that shaders can be unit-tested.

mod fragment;
pub(crate) mod packing;
mod texture;

pub use fragment::*;
pub use packing::*;
pub use texture::*;
