//! Shaders in ordinary, stable Rust, emitted as GLSL and SPIR-V in microseconds.
//!
//! ```
//! use shades_core::prelude::*;
//!
//! #[shader]
//! fn double(x: f32) -> f32 {
//!     x * 2.0
//! }
//!
//! #[shader(compute(64))]
//! fn kernel(#[builtin(global_invocation_id)] id: UVec3, #[storage] values: &mut [f32]) {
//!     values[id.x as usize] = double(values[id.x as usize]);
//! }
//!
//! assert_eq!(double(2.0), 4.0); // still a Rust function
//!
//! let program = ComputeProgram::new(kernel::stage());
//! let text: String = program.glsl(Glsl::Core450)?.compute;
//! let words: Vec<u32> = program.spirv(Spirv::Vulkan1_1)?.compute;
//! # Ok::<(), shades_core::Error>(())
//! ```
//!
//! Data flows one way: [`graph`] → `link` → `passes` → `interface` → `glsl` or `spirv`.

// Only glow's calls need it.
#![cfg_attr(feature = "glow", deny(unsafe_code))]
#![cfg_attr(not(feature = "glow"), forbid(unsafe_code))]
#![warn(missing_docs)]

// The library goes through the same macro as users' code, whose output names this crate.
extern crate self as shades_core;

#[cfg(feature = "build")]
pub mod build;
mod error;
mod few;
mod glsl;
mod gpu;
pub mod graph;
mod hash;
mod integration;
mod interface;
mod ir;
mod library;
mod link;
mod message;
mod options;
mod passes;
mod program;
mod spirv;
mod style;
mod target;
mod tree;
mod witness;

pub use error::{Error, ErrorKind};
pub use glam;
pub use gpu::*;
pub use graph::{Dimension, Format, ImageAccess, SampleType, Scalar, StageKind};
#[cfg(feature = "glow")]
pub use integration::glow;
#[cfg(feature = "naga")]
pub use integration::naga;
#[cfg(feature = "wgpu")]
pub use integration::wgpu;
pub use interface::{
    Attribute, Layout, Packing, Reflection, Resource, ResourceKind, Stages, Step, TextureUnit, VertexBuffer,
};
pub use interface::{
    BindGroup, PlainUniform, PushConstant, PushConstantRange, SpecConstant, UniformData, UniformValues,
};
pub use interface::{BindingKind, Limits, Resolver, ResourceRequest, Shift, VaryingRequest};
pub use interface::{BytesError, from_bytes, to_bytes, vec_from_bytes};
pub use options::{GlslOptions, Options, SpirvOptions};
pub use program::{
    BeforeRasteriser, ComputeOutput, ComputeProgram, ComputeStage, Follows, FragmentStage, GeometryStage, NoVaryings,
    RenderOutput, RenderProgram, StageOutput, TessControlStage, TessEvaluationStage, Tessellated, VertexStage,
    WithGeometry,
};
pub use shades_macros::{shader, shades};
#[cfg(feature = "rspirv")]
pub use spirv::{disassemble, to_rspirv};
pub use target::{ClipSpace, Feature, Glsl, Requirements, Spirv, Target};
pub use witness::{FromBytes, Value};

/// Walks a linked program, rewrites it, and builds functions at run time.
///
/// Start from `tree` on a program or stage, [`Options::rewrite`] or [`Options::define`].
pub mod edit {
    pub use crate::link::{Builder, Editor, ShaderFn, Value};
    pub use crate::tree::{DataType, Kind, Literal, Node, Step, UseVisitor, Variable, Visitor};
}

#[doc(hidden)]
pub mod __private {
    pub use crate::witness::*;
}

/// All that a shader and the code that emits it usually need.
pub mod prelude {
    pub use crate::formats::*;
    pub use crate::gpu::packing::*;
    pub use crate::gpu::subgroup::*;
    pub use crate::{ComputeProgram, Glsl, Options, RenderProgram, Spirv, shader, shades};
    pub use crate::{Image2D, Image2DArray, Image3D, Sampler, SamplerComparison};
    pub use crate::{LineStrip, PointList, TriangleStrip};
    pub use crate::{Texture2D, Texture2DArray, Texture3D, TextureCube, TextureCubeArray, TextureMultisampled2D};
    pub use crate::{
        TextureDepth2D, TextureDepth2DArray, TextureDepthCube, TextureDepthCubeArray, TextureDepthMultisampled2D,
    };
    pub use crate::{discard, dpdx, dpdy, fwidth, storage_barrier, workgroup_barrier};
    pub use glam::prelude::*;

    // The macro's output says `shades_core::..`, which must also work where the crate is renamed.
    #[doc(hidden)]
    pub use crate as shades_core;
}
