//! One job's turn with the context, and its objects.

use glow::HasContext;

use super::Profile;
use super::context::{Context, Current};
use crate::Result;
use crate::cleanup::Cleanup;
use crate::report::complain;

pub struct Session<'context> {
    pub gl: &'context glow::Context,
    pub profile: Profile,
    // Fields drop in order: the objects must go while the context is still current.
    cleanup: Cleanup<'context>,
    _current: Current<'context>,
}

impl<'context> Session<'context> {
    pub fn begin(context: &'context Context) -> Result<Self> {
        Ok(Self {
            gl: &context.gl,
            profile: context.profile,
            cleanup: Cleanup::default(),
            _current: context.make_current()?,
        })
    }

    /// Reports any error that OpenGL flagged, and leaves no program in use for the next job.
    pub fn end(self) {
        unsafe { self.gl.use_program(None) };
        let error = unsafe { self.gl.get_error() };
        if error != glow::NO_ERROR {
            complain(&format!("OpenGL error {error:#06x}"));
        }
    }

    /// Keeps a newly created object until the session ends. Deleting it also unbinds it.
    pub fn own<T: Copy + 'context>(&self, created: Result<T>, delete: unsafe fn(&glow::Context, T)) -> Result<T> {
        let gl = self.gl;
        Ok(self.cleanup.own(created?, move |object| unsafe { delete(gl, object) }))
    }

    /// Creates a buffer, and leaves it bound to `target`.
    pub fn buffer(&self, target: u32, contents: &[u8]) -> Result<glow::Buffer> {
        let gl = self.gl;
        unsafe {
            let buffer = self.own(gl.create_buffer(), HasContext::delete_buffer)?;
            gl.bind_buffer(target, Some(buffer));
            gl.buffer_data_u8_slice(target, contents, glow::DYNAMIC_READ);
            Ok(buffer)
        }
    }

    pub fn driver_name(&self) -> String {
        [glow::RENDERER, glow::VERSION].map(|name| unsafe { self.gl.get_parameter_string(name) }).join(", ")
    }
}
