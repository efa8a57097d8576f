//! The shaders that the examples emit, and that the tests draw with.

pub mod material;
pub mod mesh;
pub mod nan_check;
