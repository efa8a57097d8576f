//! Runs shaders on real drivers and compares them with the CPU.

mod case;
mod inputs;
mod manual;
#[cfg(feature = "wgpu")]
pub mod on_wgpu;
mod rewrites;
mod trace;
mod validate;

pub use case::{Case, Point, Sample};
pub use inputs::{In, Out, Random, inputs};
pub use rewrites::random_rewrites;
pub use trace::Trace;
pub use validate::{
    stages, validate_compute, validate_compute_where, validate_compute_with, validate_render, validate_render_where,
    validate_render_with, validate_spirv,
};
