//! Tessellated terrain on OpenGL 4.1, through glow.

mod shaders;

use anyhow::{Context, Error, Result};
use gallery::host::{Frame, opengl::run};
use gallery::shading::cover;
use glow::HasContext;
use shaders::{Camera, HORIZON, backdrop, divide, outline, paint, place, raise};
use shades_core::glam::camera::rh::{proj::opengl, view::look_to_mat4};
use shades_core::glow::Program;
use shades_core::{Packing, prelude::*, to_bytes};

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

fn main() -> Result<()> {
    run("Tessellated terrain", |gl| unsafe {
        let version = shades_core::glow::version(gl).context("this OpenGL is too old")?;
        let shape = place::stage().tessellate(divide::stage(), raise::stage()).geometry(outline::stage());
        let terrain = Program::render(gl, &RenderProgram::new(shape, paint::stage()).glsl(version)?)?;
        let sky = Program::render(gl, &RenderProgram::new(cover::stage(), backdrop::stage()).glsl(version)?)?;

        let squares = squares_ahead();
        let buffer = || gl.create_buffer().map_err(Error::msg);
        let (corner_buffer, square_buffer, camera_buffer) = (buffer()?, buffer()?, buffer()?);
        upload(gl, corner_buffer, &to_bytes(&CORNERS, Packing::Std430), glow::STATIC_DRAW);
        upload(gl, square_buffer, &to_bytes(&squares[..], Packing::Std430), glow::STATIC_DRAW);
        gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::msg)?));
        terrain.activate(gl).vertices("corner", corner_buffer, 0)?.vertices("square", square_buffer, 0)?;

        Ok(Box::new(move |gl, frame| {
            upload(gl, camera_buffer, &to_bytes(&camera(frame), Packing::Std140), glow::STREAM_DRAW);

            gl.disable(glow::DEPTH_TEST);
            sky.activate(gl).buffer("camera", camera_buffer)?;
            gl.draw_arrays(glow::TRIANGLES, 0, 3);

            // `activate` also sets the size of a patch.
            gl.enable(glow::DEPTH_TEST);
            terrain.activate(gl).buffer("camera", camera_buffer)?;
            gl.draw_arrays_instanced(glow::PATCHES, 0, CORNERS.len() as i32, squares.len() as i32);
            Ok(())
        }))
    })
}

unsafe fn upload(gl: &glow::Context, buffer: glow::Buffer, bytes: &[u8], usage: u32) {
    unsafe {
        gl.bind_buffer(glow::COPY_WRITE_BUFFER, Some(buffer));
        gl.buffer_data_u8_slice(glow::COPY_WRITE_BUFFER, bytes, usage);
    }
}

/// A wedge that reaches past the horizon, from near to far.
fn squares_ahead() -> Vec<Vec2> {
    let rows = (0..HORIZON as i32 + 2).flat_map(|row| (-row - 2..row + 2).map(move |x| ivec2(x, -row).as_vec2()));
    rows.filter(|square| square.length() < HORIZON + 2.0).collect()
}

fn camera(frame: Frame) -> Camera {
    let eye = vec3(3.9, 2.1, -1.2 - 0.4 * frame.time);
    // The width of the view is fixed, so that it stays inside the wedge.
    let vertical_fov = 2.0 * (0.65 / frame.aspect().max(1.0)).atan();
    let projection = opengl::perspective(vertical_fov, frame.aspect(), 0.1, 2.0 * HORIZON);
    let world_to_clip = projection * look_to_mat4(eye, vec3(0.0, -0.24, -1.0).normalize(), Vec3::Y);
    Camera { world_to_clip, clip_to_world: world_to_clip.inverse(), eye }
}
