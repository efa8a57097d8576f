//! Hands programs to other libraries. Each part is an optional cargo feature, and no other module depends on one.

#[cfg(feature = "glow")]
pub mod glow;
#[cfg(feature = "naga")]
pub mod naga;
#[cfg(feature = "wgpu")]
pub mod wgpu;
