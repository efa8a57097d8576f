//! Runs finished shaders on real drivers, and checks them with Khronos's validators.
//!
//! A job ([`Compute`] or [`Draw`]) is plain data that [`Vulkan`], [`OpenGl`] and [`WebGl`] accept.
//! The crate knows nothing of `shades-core`, so it cannot share a mistake with the compiler it tests.
//!
//! Each device is opened once per process and runs one job at a time, from any thread. A missing
//! driver, layer or tool is an error that names its Debian package, never a reason to skip.

#![warn(missing_docs)]

mod cleanup;
mod constant;
mod format;
mod job;
mod opengl;
mod report;
mod resource;
mod texture;
pub mod validate;
mod vulkan;
mod webgl;

pub use constant::{Constant, Numbers, Uniform};
pub use format::Format;
pub use job::{Attribute, ColorTarget, Compute, Draw, Frame, GlBindings, Scalar, Stage, Topology, Vertices};
pub use opengl::{BlockLayout, MemberLayout, OpenGl, Profile};
pub use resource::{Compare, Data, Filter, Resource, Sampler, Slot, Wrap};
pub use texture::{Shape, Texture};
pub use vulkan::{Job, Runnable, Vulkan};
pub use webgl::{Browser, WebGl};

/// The error is the log of the tool or driver, ready to print.
pub type Result<T> = std::result::Result<T, String>;
