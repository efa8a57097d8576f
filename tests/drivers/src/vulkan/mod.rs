//! Runs jobs on Vulkan.
//!
//! The `unsafe` blocks here are calls into the driver. Every handle they pass belongs to the one
//! device, which is never destroyed, or to a session, which frees it after the queue is idle.

mod bindings;
mod compute;
mod constants;
mod device;
mod draw;
mod image;
mod memory;
mod pipeline;
mod repeat;
mod session;
mod shader;

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::report::with_complaints;
use crate::{Compute, Draw, Frame, Result, Stage};
use device::Gpu;
pub use repeat::{Job, Runnable};
use session::Session;

/// The process's Vulkan device: hardware if there is any, otherwise a software one.
///
/// SPIR-V reaches the driver as it is. An error from the Khronos validation layer fails the job;
/// `SHADES_VALIDATION_LAYER=off` does without the layer. `robustBufferAccess` is off, so that
/// the driver does not stand in for a shader's own bounds checks.
pub struct Vulkan {
    name: String,
    is_software: bool,
    gpu: Mutex<Gpu>,
}

impl Vulkan {
    /// Opens the device on first use.
    pub fn get() -> Result<&'static Self> {
        static SHARED: OnceLock<Result<Vulkan>> = OnceLock::new();
        let open = || {
            let gpu = with_complaints(Gpu::open())?;
            Ok(Self { name: gpu.name(), is_software: gpu.is_software(), gpu: Mutex::new(gpu) })
        };
        SHARED.get_or_init(open).as_ref().map_err(String::clone)
    }

    /// The device's name and Vulkan version.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether shaders run on the CPU, in this process.
    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Runs the module's compute entry point, and returns the contents of the storage buffers in
    /// the order of the job's resources.
    pub fn compute(&self, shader: &[u32], job: &Compute) -> Result<Vec<Vec<u8>>> {
        job.check()?;
        self.in_session(|session| compute::run(session, shader, job))
    }

    /// Draws with the vertex entry point of one module and the fragment entry point of another.
    pub fn draw(&self, vertex: &[u32], fragment: &[u32], job: &Draw) -> Result<Frame> {
        self.draw_stages(&[(Stage::Vertex, vertex), (Stage::Fragment, fragment)], job)
    }

    /// Draws with any stages, each from a module of its own.
    pub fn draw_stages(&self, stages: &[(Stage, &[u32])], job: &Draw) -> Result<Frame> {
        job.check()?;
        self.in_session(|session| draw::run(session, stages, job))
    }

    /// Prepares the jobs, and lets `work` run each as often as it likes.
    pub fn repeat<T>(&self, jobs: &[Job], work: impl FnOnce(&[Runnable]) -> T) -> Result<T> {
        let gpu = self.gpu.lock().unwrap_or_else(PoisonError::into_inner);
        let prepared = jobs.iter().map(|&job| Runnable::new(&gpu, job)).collect::<Result<Vec<_>>>();
        with_complaints(prepared.map(|jobs| work(&jobs)))
    }

    fn in_session<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        let gpu = self.gpu.lock().unwrap_or_else(PoisonError::into_inner);
        with_complaints(Session::begin(&gpu).and_then(|session| work(&session)))
    }
}
