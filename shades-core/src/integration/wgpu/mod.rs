//! Pipelines for [wgpu](https://docs.rs/wgpu), with every layout taken from the program.
//!
//! | Step | Call | Gives |
//! |---|---|---|
//! | Before there is a device | `program.wgpu()` | A [`Shader`], which knows the features that it needs |
//! | Once | `shader.pipeline(&device)` | A [`RenderPipeline`] or [`ComputePipeline`] |
//! | When a resource changes | [`Pipeline::bind`] | [`Bindings`], from resources and vertex buffers by name |
//! | In each pass | `pipeline.set(&mut pass, &[&bindings])` | A pass that is ready to draw or dispatch |
//!
//! A [`Buffer`] lays its value out as the shader expects it, and [`Uniforms`] holds a value for each draw.

mod bindable;
mod bindings;
mod buffer;
mod caught;
mod error;
mod layout;
mod needs;
mod pipeline;
mod render;
mod shader;
mod uniforms;

pub use bindable::Bindable;
pub use bindings::Bindings;
pub use buffer::Buffer;
pub use error::PipelineError;
pub use pipeline::{ComputePipeline, Pipeline, RenderPipeline};
pub use render::RenderPipelineBuilder;
pub use shader::{ComputeShader, RenderShader, Shader};
pub use uniforms::Uniforms;
