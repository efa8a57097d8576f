//! What the examples in `src/bin` share: somewhere to draw, a few shader functions, and meshes.

pub mod host;
pub mod mesh;
pub mod shading;
