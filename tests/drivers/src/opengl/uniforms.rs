//! Sets the uniforms that lie outside any block.

use glow::HasContext;

use super::session::Session;
use crate::constant::constants;
use crate::{Constant, Numbers, Resource, Result, Uniform};

/// Sets them for the program in use.
pub fn set(session: &Session, program: glow::Program, resources: &[Resource]) -> Result<()> {
    constants(resources).try_for_each(|constant| match constant {
        Constant::Uniform(uniform) => set_one(session.gl, program, uniform),
        _ => Err(format!("OpenGL has no {constant:?}")),
    })
}

fn set_one(gl: &glow::Context, program: glow::Program, uniform: &Uniform) -> Result<()> {
    let Uniform { name, location, lanes, columns, numbers } = uniform;
    let found = unsafe { gl.get_uniform_location(program, name) }.ok_or_else(|| format!("no uniform is `{name}`"))?;
    if location.is_some_and(|location| location != found.0) {
        return Err(format!("`{name}` is at {}, not at {location:?}", found.0));
    }
    let at = Some(&found);
    unsafe {
        match (numbers, lanes, columns) {
            (Numbers::F32(all), 1, 1) => gl.uniform_1_f32_slice(at, all),
            (Numbers::F32(all), 2, 1) => gl.uniform_2_f32_slice(at, all),
            (Numbers::F32(all), 3, 1) => gl.uniform_3_f32_slice(at, all),
            (Numbers::F32(all), 4, 1) => gl.uniform_4_f32_slice(at, all),
            (Numbers::F32(all), 2, 2) => gl.uniform_matrix_2_f32_slice(at, false, all),
            (Numbers::F32(all), 3, 3) => gl.uniform_matrix_3_f32_slice(at, false, all),
            (Numbers::F32(all), 4, 4) => gl.uniform_matrix_4_f32_slice(at, false, all),
            (Numbers::I32(all), 1, 1) => gl.uniform_1_i32_slice(at, all),
            (Numbers::I32(all), 2, 1) => gl.uniform_2_i32_slice(at, all),
            (Numbers::I32(all), 3, 1) => gl.uniform_3_i32_slice(at, all),
            (Numbers::I32(all), 4, 1) => gl.uniform_4_i32_slice(at, all),
            (Numbers::U32(all), 1, 1) => gl.uniform_1_u32_slice(at, all),
            (Numbers::U32(all), 2, 1) => gl.uniform_2_u32_slice(at, all),
            (Numbers::U32(all), 3, 1) => gl.uniform_3_u32_slice(at, all),
            (Numbers::U32(all), 4, 1) => gl.uniform_4_u32_slice(at, all),
            _ => return Err(format!("OpenGL has no uniform like {uniform:?}")),
        }
    }
    Ok(())
}
