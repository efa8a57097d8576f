//! The shaders that the examples emit, and that the tests draw with.

pub mod mesh;
