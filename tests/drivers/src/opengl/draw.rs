//! Runs a draw job with the program in use.

use glow::{HasContext, PixelPackData};

use super::Profile;
use super::bindings::Bindings;
use super::session::Session;
use crate::{ColorTarget, Draw, Frame, Result, Scalar, Topology, Vertices};

pub fn run(session: &Session, job: &Draw) -> Result<Frame> {
    let gl = session.gl;
    let bindings = Bindings::bind(session, &job.resources)?;
    bind_vertices(session, &job.vertices)?;
    bind_framebuffer(session, job)?;
    clear(session, &job.targets);
    let mode = match job.topology {
        Topology::Triangles => glow::TRIANGLES,
        Topology::Points => glow::POINTS,
    };
    unsafe {
        if job.depth_test {
            gl.enable(glow::DEPTH_TEST);
        } else {
            gl.disable(glow::DEPTH_TEST);
        }
        // OpenGL ES, like Vulkan, always takes the point size from the shader.
        if session.profile == Profile::Core {
            gl.enable(glow::PROGRAM_POINT_SIZE);
        }
        gl.viewport(0, 0, job.width as i32, job.height as i32);
        gl.draw_arrays(mode, 0, job.vertex_count as i32);
    }
    Ok(Frame {
        targets: attachments(job).map(|(point, target)| read_pixels(session, job, point, target)).collect(),
        storage: bindings.read_storage(session)?,
    })
}

/// Each colour target, with its attachment point.
fn attachments(job: &Draw) -> impl Iterator<Item = (u32, &ColorTarget)> {
    (glow::COLOR_ATTACHMENT0..).zip(&job.targets)
}

fn bind_vertices(session: &Session, vertices: &Vertices) -> Result<()> {
    let gl = session.gl;
    let array = session.own(unsafe { gl.create_vertex_array() }, HasContext::delete_vertex_array)?;
    unsafe { gl.bind_vertex_array(Some(array)) };
    session.buffer(glow::ARRAY_BUFFER, &vertices.bytes)?;
    for attribute in &vertices.attributes {
        let (location, size) = (attribute.location, attribute.components as i32);
        let (stride, offset) = (vertices.stride as i32, attribute.offset as i32);
        unsafe {
            gl.enable_vertex_attrib_array(location);
            match attribute.scalar {
                Scalar::F32 => gl.vertex_attrib_pointer_f32(location, size, glow::FLOAT, false, stride, offset),
                Scalar::I32 => gl.vertex_attrib_pointer_i32(location, size, glow::INT, stride, offset),
                Scalar::U32 => gl.vertex_attrib_pointer_i32(location, size, glow::UNSIGNED_INT, stride, offset),
            }
        }
    }
    Ok(())
}

fn bind_framebuffer(session: &Session, job: &Draw) -> Result<()> {
    let gl = session.gl;
    let framebuffer = session.own(unsafe { gl.create_framebuffer() }, HasContext::delete_framebuffer)?;
    unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer)) };
    for (point, target) in attachments(job) {
        let format = match target {
            ColorTarget::Float(_) => glow::RGBA32F,
            ColorTarget::Uint(_) => glow::RGBA32UI,
        };
        attach(session, job, point, format)?;
    }
    attach(session, job, glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F)?;
    let points: Vec<_> = attachments(job).map(|(point, _)| point).collect();
    unsafe { gl.draw_buffers(&points) };
    match unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(format!("the framebuffer is incomplete ({status:#06x})")),
    }
}

fn attach(session: &Session, job: &Draw, point: u32, format: u32) -> Result<()> {
    let gl = session.gl;
    unsafe {
        let buffer = session.own(gl.create_renderbuffer(), HasContext::delete_renderbuffer)?;
        gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
        gl.renderbuffer_storage(glow::RENDERBUFFER, format, job.width as i32, job.height as i32);
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, Some(buffer));
    }
    Ok(())
}

fn clear(session: &Session, targets: &[ColorTarget]) {
    let gl = session.gl;
    unsafe {
        for (index, target) in (0..).zip(targets) {
            match target {
                ColorTarget::Float(value) => gl.clear_buffer_f32_slice(glow::COLOR, index, value),
                ColorTarget::Uint(value) => gl.clear_buffer_u32_slice(glow::COLOR, index, value),
            }
        }
        gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]);
    }
}

fn read_pixels(session: &Session, job: &Draw, point: u32, target: &ColorTarget) -> Vec<[u32; 4]> {
    let (format, scalar) = match target {
        ColorTarget::Float(_) => (glow::RGBA, glow::FLOAT),
        ColorTarget::Uint(_) => (glow::RGBA_INTEGER, glow::UNSIGNED_INT),
    };
    let mut pixels = vec![[0; 4]; job.pixel_count()];
    let bytes = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut pixels)));
    unsafe {
        session.gl.read_buffer(point);
        session.gl.read_pixels(0, 0, job.width as i32, job.height as i32, format, scalar, bytes);
    }
    pixels
}
