//! Runs a draw job with the program in use.

use glow::HasContext;

use super::Profile;
use super::bindings::Bindings;
use super::framebuffer::Framebuffer;
use super::session::Session;
use crate::{Draw, Frame, Result, Scalar, Topology, Vertices};

pub fn run(session: &Session, program: glow::Program, job: &Draw) -> Result<Frame> {
    let gl = session.gl;
    let bindings = Bindings::bind(session, &job.resources)?;
    let array = session.own(unsafe { gl.create_vertex_array() }, HasContext::delete_vertex_array)?;
    unsafe { gl.bind_vertex_array(Some(array)) };
    job.vertices.iter().try_for_each(|buffer| bind_vertices(session, buffer))?;
    let framebuffer = Framebuffer::bind(session, job)?;
    set_state(session, job);
    if let Some(name) = &job.base_instance_uniform {
        unsafe { gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), job.instances.start as i32) };
    }
    draw(session, job)?;
    Ok(Frame { targets: framebuffer.read(session, job)?, storage: bindings.read_storage(session)? })
}

pub fn set_state(session: &Session, job: &Draw) {
    let gl = session.gl;
    let switch = |state, on| unsafe { if on { gl.enable(state) } else { gl.disable(state) } };
    switch(glow::DEPTH_TEST, job.depth_test);
    switch(glow::BLEND, job.dual_source_blend);
    if session.profile == Profile::Core || gl.supported_extensions().contains("GL_EXT_clip_cull_distance") {
        (0..8).for_each(|plane| switch(glow::CLIP_DISTANCE0 + plane, plane < job.clip_distances));
    }
    unsafe {
        // OpenGL ES, like Vulkan, always takes the point size from the shader.
        if session.profile == Profile::Core {
            gl.enable(glow::PROGRAM_POINT_SIZE);
        }
        gl.blend_func(glow::ONE, if job.dual_source_blend { glow::SRC1_COLOR } else { glow::ZERO });
        gl.viewport(0, 0, job.width as i32, job.height as i32);
        if job.viewports > 1 {
            let all: Vec<_> = job.viewport_columns().map(|(x, width)| [x, 0.0, width, job.height as f32]).collect();
            gl.viewport_f32_slice(0, all.len() as i32, &all);
        }
    }
}

fn draw(session: &Session, job: &Draw) -> Result<()> {
    let gl = session.gl;
    let mode = match job.topology {
        Topology::Triangles => glow::TRIANGLES,
        Topology::Points => glow::POINTS,
        Topology::Lines => glow::LINES,
        Topology::LinesAdjacency => glow::LINES_ADJACENCY,
        Topology::TrianglesAdjacency => glow::TRIANGLES_ADJACENCY,
        Topology::Patches(size) => {
            unsafe { gl.patch_parameter_i32(glow::PATCH_VERTICES, size as i32) };
            glow::PATCHES
        }
    };
    if let Some(indices) = &job.indices {
        session.buffer(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices))?;
    }
    let (base, count, copies) = (job.base_vertex as i32, job.vertex_count as i32, job.instances.len() as i32);
    let index = glow::UNSIGNED_INT;
    // OpenGL ES has a first instance only through an extension.
    unsafe {
        match (&job.indices, job.instances.start) {
            (None, 0) => gl.draw_arrays_instanced(mode, base, count, copies),
            (None, first) => gl.draw_arrays_instanced_base_instance(mode, base, count, copies, first),
            (Some(_), 0) => gl.draw_elements_instanced_base_vertex(mode, count, index, 0, copies, base),
            (Some(_), first) => {
                gl.draw_elements_instanced_base_vertex_base_instance(mode, count, index, 0, copies, base, first)
            }
        }
    }
    Ok(())
}

fn bind_vertices(session: &Session, vertices: &Vertices) -> Result<()> {
    let gl = session.gl;
    session.buffer(glow::ARRAY_BUFFER, &vertices.bytes)?;
    for attribute in &vertices.attributes {
        let (location, size) = (attribute.location, attribute.components as i32);
        let (stride, offset) = (vertices.stride as i32, attribute.offset as i32);
        unsafe {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_divisor(location, vertices.per_instance.into());
            match attribute.scalar {
                Scalar::F32 => gl.vertex_attrib_pointer_f32(location, size, glow::FLOAT, false, stride, offset),
                Scalar::I32 => gl.vertex_attrib_pointer_i32(location, size, glow::INT, stride, offset),
                Scalar::U32 => gl.vertex_attrib_pointer_i32(location, size, glow::UNSIGNED_INT, stride, offset),
            }
        }
    }
    Ok(())
}
