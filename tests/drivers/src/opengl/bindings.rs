//! Binds a job's resources to buffer bindings and texture units.

use glow::{HasContext, PixelUnpackData};

use super::session::Session;
use crate::{Data, Filter, Resource, Result, Sampler, Texels, Texture, Wrap};

pub struct Bindings {
    /// Each storage buffer, with its size.
    storage: Vec<(glow::Buffer, usize)>,
}

impl Bindings {
    pub fn bind(session: &Session, resources: &[Resource]) -> Result<Self> {
        let mut storage = Vec::new();
        for Resource { slot, data, .. } in resources {
            match data {
                Data::Uniform(bytes) => {
                    bind_buffer(session, glow::UNIFORM_BUFFER, slot.binding, bytes)?;
                }
                Data::Storage(bytes) => {
                    let buffer = bind_buffer(session, glow::SHADER_STORAGE_BUFFER, slot.binding, bytes)?;
                    storage.push((buffer, bytes.len()));
                }
                Data::Combined(texture, sampler) => {
                    bind_texture(session, slot.binding, texture)?;
                    set_sampler(session, sampler);
                }
                Data::Texture(_) | Data::Sampler(_) => {
                    return Err(format!("OpenGL needs `Data::Combined` at {slot:?}"));
                }
            }
        }
        Ok(Self { storage })
    }

    pub fn read_storage(&self, session: &Session) -> Result<Vec<Vec<u8>>> {
        unsafe { session.gl.memory_barrier(glow::BUFFER_UPDATE_BARRIER_BIT) };
        self.storage.iter().map(|&(buffer, size)| read_buffer(session, buffer, size)).collect()
    }
}

/// Does for the program in use what `layout(binding = ..)` would have done.
pub fn assign_by_name(session: &Session, program: glow::Program, resources: &[Resource]) -> Result<()> {
    let gl = session.gl;
    for Resource { slot, name, data } in resources {
        match data {
            // Every GLSL that has storage blocks can also say where they are bound.
            Data::Storage(_) => {}
            _ if name.is_empty() => return Err(format!("the resource at {slot:?} has no name")),
            Data::Uniform(_) => unsafe {
                if let Some(index) = gl.get_uniform_block_index(program, name) {
                    gl.uniform_block_binding(program, index, slot.binding);
                }
            },
            _ => unsafe {
                if let Some(location) = gl.get_uniform_location(program, name) {
                    gl.uniform_1_i32(Some(&location), slot.binding as i32);
                }
            },
        }
    }
    Ok(())
}

fn bind_buffer(session: &Session, target: u32, binding: u32, bytes: &[u8]) -> Result<glow::Buffer> {
    let buffer = session.buffer(target, bytes)?;
    unsafe { session.gl.bind_buffer_base(target, binding, Some(buffer)) };
    Ok(buffer)
}

/// Maps the buffer, because OpenGL ES has no `glGetBufferSubData`.
fn read_buffer(session: &Session, buffer: glow::Buffer, size: usize) -> Result<Vec<u8>> {
    let (gl, target) = (session.gl, glow::COPY_READ_BUFFER);
    unsafe {
        gl.bind_buffer(target, Some(buffer));
        let start = gl.map_buffer_range(target, 0, size as i32, glow::MAP_READ_BIT);
        if start.is_null() {
            return Err("mapping a storage buffer failed".to_owned());
        }
        let bytes = std::slice::from_raw_parts(start, size).to_vec();
        gl.unmap_buffer(target);
        Ok(bytes)
    }
}

fn bind_texture(session: &Session, unit: u32, texture: &Texture) -> Result<()> {
    let (internal_format, format) = match texture.texels {
        Texels::Rgba(_) => (glow::RGBA32F, glow::RGBA),
        Texels::Depth(_) => (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT),
    };
    let (gl, levels) = (session.gl, texture.levels());
    unsafe {
        let handle = session.own(gl.create_texture(), HasContext::delete_texture)?;
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D, Some(handle));
        let (width, height) = (texture.width as i32, texture.height as i32);
        gl.tex_storage_2d(glow::TEXTURE_2D, levels.len() as i32, internal_format, width, height);
        for level in levels {
            gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                level.index as i32,
                0,
                0,
                level.width as i32,
                level.height as i32,
                format,
                glow::FLOAT,
                PixelUnpackData::Slice(Some(level.bytes)),
            );
        }
    }
    Ok(())
}

/// Sets the sampling state of the texture that was bound last.
fn set_sampler(session: &Session, sampler: &Sampler) {
    let (magnify, minify) = match sampler.filter {
        Filter::Nearest => (glow::NEAREST, glow::NEAREST_MIPMAP_NEAREST),
        Filter::Linear => (glow::LINEAR, glow::LINEAR_MIPMAP_LINEAR),
    };
    let wrap = match sampler.wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
    };
    let compare = if sampler.compare_less_equal { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
    for (parameter, value) in [
        (glow::TEXTURE_MAG_FILTER, magnify),
        (glow::TEXTURE_MIN_FILTER, minify),
        (glow::TEXTURE_WRAP_S, wrap),
        (glow::TEXTURE_WRAP_T, wrap),
        (glow::TEXTURE_COMPARE_MODE, compare),
        (glow::TEXTURE_COMPARE_FUNC, glow::LEQUAL),
    ] {
        unsafe { session.gl.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32) };
    }
}
