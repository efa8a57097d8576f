//! Compiles GLSL output with [glow](::glow), and binds to it by the names of the Rust parameters.
//!
//! ```no_run
//! # use shades_core::prelude::*;
//! # use glow::HasContext;
//! # unsafe fn draw(gl: &glow::Context, sky: RenderProgram, clouds: glow::Texture) -> Result<(), Box<dyn std::error::Error>> { unsafe {
//! let program = shades_core::glow::Program::render(gl, &sky.glsl(Glsl::Core330)?)?;
//!
//! program.activate(gl).texture("clouds", clouds)?.uniform("time", &1.5_f32)?;
//! gl.draw_arrays(glow::TRIANGLES, 0, 3);
//! # Ok(()) } }
//! ```
//!
//! # Safety
//!
//! Every `unsafe` function here calls the driver, and asks what glow asks: the context is current on this thread, and
//! the program and every object that is passed in belong to it and have not been deleted.

// Every call of glow's is `unsafe`.
#![allow(unsafe_code)]
#![expect(clippy::missing_safety_doc, reason = "the module states the one contract")]

mod active;
mod error;
mod names;
mod program;

pub use active::Active;
pub use error::GlError;
pub use program::Program;

use crate::target::Glsl;
use glow::HasContext;

/// The newest GLSL that the context takes. `None` before OpenGL 3.3, OpenGL ES 3.0 and WebGL 2.
pub fn version(gl: &glow::Context) -> Option<Glsl> {
    let own = gl.version();
    let family: &[Glsl] = if own.is_embedded { &Glsl::ES } else { &Glsl::DESKTOP };
    family.iter().copied().rfind(|version| version.number() <= own.major * 100 + own.minor * 10)
}
