//! Binds a job's resources to buffer bindings and texture units.

use glow::HasContext;

use super::session::Session;
use super::texture::{self, Uploaded};
use crate::{Data, Resource, Result};

pub struct Bindings {
    storage: Vec<Storage>,
}

/// What is read back after a job.
enum Storage {
    /// With its size.
    Buffer(glow::Buffer, usize),
    Image(Uploaded),
}

impl Bindings {
    pub fn bind(session: &Session, resources: &[Resource]) -> Result<Self> {
        let upload = |resource: &Resource| match &resource.data {
            Data::Combined(texture, _) | Data::Image(texture) => texture::upload(session, texture).map(Some),
            _ => Ok(None),
        };
        let (uploads, mut storage) = (resources.iter().map(upload).collect::<Result<Vec<_>>>()?, Vec::new());
        for (Resource { slot, element, data, .. }, uploaded) in resources.iter().zip(uploads) {
            match (data, uploaded) {
                (Data::Uniform(bytes), _) => {
                    bind_buffer(session, glow::UNIFORM_BUFFER, slot.binding, bytes)?;
                }
                (Data::Storage(bytes), _) => {
                    let buffer = bind_buffer(session, glow::SHADER_STORAGE_BUFFER, slot.binding, bytes)?;
                    storage.push(Storage::Buffer(buffer, bytes.len()));
                }
                (Data::Combined(_, sampler), Some(uploaded)) => {
                    texture::bind_texture(session, slot.binding + element, &uploaded, sampler)?;
                }
                (Data::Image(_), Some(image)) => {
                    texture::bind_image(session, slot.binding + element, &image);
                    storage.push(Storage::Image(image));
                }
                (Data::Constant(_), _) => {}
                _ => return Err(format!("OpenGL needs `Data::Combined` at {slot:?}")),
            }
        }
        Ok(Self { storage })
    }

    pub fn read_storage(&self, session: &Session) -> Result<Vec<Vec<u8>>> {
        unsafe { session.gl.memory_barrier(glow::BUFFER_UPDATE_BARRIER_BIT) };
        let read = |storage: &Storage| match storage {
            &Storage::Buffer(buffer, size) => read_buffer(session, buffer, size),
            Storage::Image(image) => texture::download(session, image),
        };
        self.storage.iter().map(read).collect()
    }
}

/// Does for the program in use what `layout(binding = ..)` would have done.
pub fn assign_by_name(session: &Session, program: glow::Program, resources: &[Resource]) -> Result<()> {
    let gl = session.gl;
    for Resource { slot, name, element, data } in resources {
        match data {
            // Every GLSL that has storage blocks or images can also say where they are bound.
            Data::Storage(_) | Data::Image(_) | Data::Constant(_) => {}
            _ if name.is_empty() => return Err(format!("the resource at {slot:?} has no name")),
            Data::Uniform(_) => unsafe {
                if let Some(index) = gl.get_uniform_block_index(program, name) {
                    gl.uniform_block_binding(program, index, slot.binding);
                }
            },
            _ => unsafe {
                let name = if *element == 0 { name } else { &format!("{name}[{element}]") };
                if let Some(location) = gl.get_uniform_location(program, name) {
                    gl.uniform_1_i32(Some(&location), (slot.binding + element) as i32);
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
