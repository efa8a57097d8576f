//! A file without shaders.

/// A built-in type under another name.
pub type Real = f32;
/// A type that shaders lack.
pub type Wide = u64;

/// Shaders can use a part of it.
pub const SEED: Wide = 0xdead_beef_cafe;
/// A pattern of this name binds nothing.
pub const limit: u32 = 3;
/// In another crate, one of this name does.
pub(crate) const unshared: u32 = 2;
