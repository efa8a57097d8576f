//! Compiles, links and inspects programs.

use std::collections::BTreeMap;

use glow::HasContext;

use super::session::Session;
use crate::report::with_sources;
use crate::{Result, Stage};

/// A uniform block as the driver laid it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockLayout {
    /// The least size of a buffer for the block, in bytes.
    pub size: u32,
    /// The leaves of the block under the driver's names, such as `Scene.lights[1].color`.
    pub members: BTreeMap<String, MemberLayout>,
}

/// Where a member of a block lies, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberLayout {
    /// From the start of the block.
    pub offset: u32,
    /// Between elements, or zero if it is not an array.
    pub array_stride: u32,
    /// Between columns, or zero if it is not a matrix.
    pub matrix_stride: u32,
}

/// Links the stages, and makes the program the one in use.
pub fn link(session: &Session, stages: &[(Stage, &str)]) -> Result<glow::Program> {
    let gl = session.gl;
    unsafe {
        let program = session.own(gl.create_program(), HasContext::delete_program)?;
        for &(stage, source) in stages {
            gl.attach_shader(program, compile(session, stage, source)?);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            let log = format!("linking failed:\n{}", gl.get_program_info_log(program));
            return Err(with_sources(log, stages));
        }
        gl.use_program(Some(program));
        Ok(program)
    }
}

pub fn block_layout(session: &Session, program: glow::Program, block: &str) -> Result<BlockLayout> {
    let gl = session.gl;
    let index = unsafe { gl.get_uniform_block_index(program, block) }
        .ok_or_else(|| format!("the program has no uniform block named {block}"))?;
    let mut members = BTreeMap::new();
    for uniform in 0..unsafe { gl.get_active_uniforms(program) } {
        let query = |name| unsafe { gl.get_active_uniforms_parameter(program, &[uniform], name)[0] } as u32;
        if query(glow::UNIFORM_BLOCK_INDEX) == index
            && let Some(member) = unsafe { gl.get_active_uniform(program, uniform) }
        {
            let layout = MemberLayout {
                offset: query(glow::UNIFORM_OFFSET),
                array_stride: query(glow::UNIFORM_ARRAY_STRIDE),
                matrix_stride: query(glow::UNIFORM_MATRIX_STRIDE),
            };
            members.insert(member.name, layout);
        }
    }
    let size = unsafe { gl.get_active_uniform_block_parameter_i32(program, index, glow::UNIFORM_BLOCK_DATA_SIZE) };
    Ok(BlockLayout { size: size as u32, members })
}

fn compile(session: &Session, stage: Stage, source: &str) -> Result<glow::Shader> {
    let kind = match stage {
        Stage::Vertex => glow::VERTEX_SHADER,
        Stage::TessControl => glow::TESS_CONTROL_SHADER,
        Stage::TessEvaluation => glow::TESS_EVALUATION_SHADER,
        Stage::Geometry => glow::GEOMETRY_SHADER,
        Stage::Fragment => glow::FRAGMENT_SHADER,
        Stage::Compute => glow::COMPUTE_SHADER,
    };
    let gl = session.gl;
    unsafe {
        let shader = session.own(gl.create_shader(kind), HasContext::delete_shader)?;
        gl.shader_source(shader, source);
        gl.compile_shader(shader);
        if !gl.get_shader_compile_status(shader) {
            let log = format!("compiling failed:\n{}", gl.get_shader_info_log(shader));
            return Err(with_sources(log, &[(stage, source)]));
        }
        Ok(shader)
    }
}
