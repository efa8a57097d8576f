//! Runs jobs on OpenGL and OpenGL ES.
//!
//! The `unsafe` blocks here are calls into the driver. They are made only while a session keeps
//! the context current, and a job's sizes are checked against its data before they are passed on.

mod bindings;
mod context;
mod draw;
mod framebuffer;
mod program;
mod session;
mod texture;
mod uniforms;

use std::sync::{Mutex, OnceLock, PoisonError};

use glow::HasContext;

use crate::report::with_complaints;
use crate::{Compute, Draw, Frame, GlBindings, Result, Stage};
use bindings::Bindings;
use context::Context;
pub use program::{BlockLayout, MemberLayout};
use session::Session;

/// A flavour of OpenGL. Each also accepts its older versions of GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Desktop OpenGL 4.5 or later, core profile.
    Core,
    /// OpenGL ES 3.1 or later.
    Es,
}

/// The process's context for one profile: on hardware if there is any, otherwise in software.
pub struct OpenGl {
    name: String,
    context: Mutex<Context>,
}

impl OpenGl {
    /// Creates the context on first use.
    pub fn get(profile: Profile) -> Result<&'static Self> {
        static SHARED: [OnceLock<Result<OpenGl>>; 2] = [const { OnceLock::new() }; 2];
        let open = || {
            let context = Context::open(profile)?;
            let name = Session::begin(&context)?.driver_name();
            Ok(Self { name, context: Mutex::new(context) })
        };
        SHARED[profile as usize].get_or_init(open).as_ref().map_err(String::clone)
    }

    /// The renderer's name and OpenGL version.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs a compute shader, and returns the contents of the storage buffers in the order of the
    /// job's resources.
    pub fn compute(&self, shader: &str, job: &Compute) -> Result<Vec<Vec<u8>>> {
        job.check()?;
        self.with_program(&[(Stage::Compute, shader)], |session, program| {
            uniforms::set(session, program, &job.resources)?;
            let bindings = Bindings::bind(session, &job.resources)?;
            let [x, y, z] = job.groups;
            unsafe { session.gl.dispatch_compute(x, y, z) };
            bindings.read_storage(session)
        })
    }

    /// Draws with a vertex shader and a fragment shader.
    pub fn draw(&self, vertex: &str, fragment: &str, job: &Draw) -> Result<Frame> {
        self.draw_stages(&[(Stage::Vertex, vertex), (Stage::Fragment, fragment)], job)
    }

    /// Draws with any stages.
    pub fn draw_stages(&self, stages: &[(Stage, &str)], job: &Draw) -> Result<Frame> {
        job.check()?;
        self.with_program(stages, |session, program| {
            if job.gl_bindings == GlBindings::ByName {
                bindings::assign_by_name(session, program, &job.resources)?;
            }
            uniforms::set(session, program, &job.resources)?;
            draw::run(session, program, job)
        })
    }

    /// Compiles and links the stages without running them.
    pub fn link(&self, stages: &[(Stage, &str)]) -> Result<()> {
        self.with_program(stages, |_, _| Ok(()))
    }

    /// Links the stages, and asks the driver how it laid out the named uniform block.
    pub fn uniform_block(&self, stages: &[(Stage, &str)], block: &str) -> Result<BlockLayout> {
        self.with_program(stages, |session, program| program::block_layout(session, program, block))
    }

    /// Lends out the context itself. An error that OpenGL flags meanwhile fails the job.
    pub fn with_context<T>(&self, work: impl FnOnce(&glow::Context) -> T) -> Result<T> {
        self.with_session(|session| Ok(work(session.gl)))
    }

    fn with_program<T>(
        &self,
        stages: &[(Stage, &str)],
        work: impl FnOnce(&Session, glow::Program) -> Result<T>,
    ) -> Result<T> {
        self.with_session(|session| work(session, program::link(session, stages)?))
    }

    fn with_session<T>(&self, work: impl FnOnce(&Session) -> Result<T>) -> Result<T> {
        let context = self.context.lock().unwrap_or_else(PoisonError::into_inner);
        let session = Session::begin(&context)?;
        let outcome = work(&session);
        session.end();
        with_complaints(outcome)
    }
}
