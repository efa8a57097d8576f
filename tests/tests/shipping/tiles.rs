//! A draw that takes everything that a host can give. It runs on OpenGL, and in the browser from `tests/wasm`.

use super::programs::*;
use glow::{HasContext, PixelPackData, PixelUnpackData};
use shades_core::glow::{GlError, Program};
use shades_core::prelude::*;
use shades_core::{Filter, Packing, RenderOutput, Value, Wrap, to_bytes, vec_from_bytes};

/// The picture is this wide and half as high.
pub const WIDTH: usize = 4;

/// Makes objects, and leaves them to the end of the process.
#[derive(Clone, Copy)]
pub struct Gl<'a>(pub &'a glow::Context);

impl<'a> Gl<'a> {
    /// Binds a picture to draw on.
    pub fn with_picture(gl: &'a glow::Context) -> Self {
        Self(gl).attach(Self(gl).texture(WIDTH, &[Vec4::ZERO; WIDTH * 2]));
        unsafe {
            gl.viewport(0, 0, WIDTH as i32, 2);
            gl.bind_vertex_array(Some(gl.create_vertex_array().unwrap()));
        }
        Self(gl)
    }

    pub fn buffer<T: Value + ?Sized>(self, value: &T, packing: Packing) -> glow::Buffer {
        self.bytes(&to_bytes(value, packing))
    }

    fn bytes(self, bytes: &[u8]) -> glow::Buffer {
        unsafe {
            let buffer = self.0.create_buffer().unwrap();
            self.0.bind_buffer(glow::COPY_READ_BUFFER, Some(buffer));
            self.0.buffer_data_u8_slice(glow::COPY_READ_BUFFER, bytes, glow::DYNAMIC_READ);
            buffer
        }
    }

    pub fn texture(self, width: usize, texels: &[Vec4]) -> glow::Texture {
        let (gl, target, bytes) = (self.0, glow::TEXTURE_2D, to_bytes(texels, Packing::Std430));
        let (width, height, data) = (width as i32, (texels.len() / width) as i32, PixelUnpackData::Slice(Some(&bytes)));
        unsafe {
            let texture = gl.create_texture().unwrap();
            gl.active_texture(glow::TEXTURE31);
            gl.bind_texture(target, Some(texture));
            gl.tex_storage_2d(target, 1, glow::RGBA32F, width, height);
            gl.tex_sub_image_2d(target, 0, 0, 0, width, height, glow::RGBA, glow::FLOAT, data);
            texture
        }
    }

    fn sampler(self, wrap: u32) -> glow::Sampler {
        unsafe {
            let sampler = self.0.create_sampler().unwrap();
            self.0.sampler_parameter_i32(sampler, glow::TEXTURE_WRAP_S, wrap as i32);
            sampler
        }
    }

    pub fn attach(self, texture: glow::Texture) {
        let (gl, target) = (self.0, glow::FRAMEBUFFER);
        unsafe {
            gl.bind_framebuffer(target, Some(gl.create_framebuffer().unwrap()));
            gl.framebuffer_texture_2d(target, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(texture), 0);
        }
    }

    /// The first row of the picture, which is then cleared.
    pub fn row(self) -> Vec<Vec4> {
        let mut bytes = [0; WIDTH * 16];
        unsafe {
            self.0.read_pixels(0, 0, WIDTH as i32, 1, glow::RGBA, glow::FLOAT, PixelPackData::Slice(Some(&mut bytes)));
            self.0.clear(glow::COLOR_BUFFER_BIT);
        }
        vec_from_bytes(&bytes, Packing::Std430).unwrap()
    }
}

/// Instances 1 and 2 each cover half of the picture.
pub fn assert_draws_tiles(gl: Gl, output: &RenderOutput<String>) -> Result<(), GlError> {
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)];
    let corners = corners.map(|at| Corner { at: at.into(), is_warm: true, bias: -3 });
    let places = [9.0, -1.0, 0.0].map(|left| Mat2::from_cols(vec2(1.0, 2.0), vec2(left, -1.0)));
    let texels = [1.0, 2.0, 3.0].map(|it| [vec4(it, 0.5, 0.0, 1.0), vec4(0.25, it, 2.0, 0.0)]);
    let tint = vec4(1.0, 2.0, 0.5, 4.0);

    unsafe {
        let [first, second, table] = texels.map(|texels| gl.texture(2, &texels));
        let padded_tint = gl.bytes(&[vec![0; 256], to_bytes(&tint, Packing::Std140)].concat());
        // Skipping the first place stands in for a first instance, which these versions cannot draw from.
        let is_emulated = output.reflection.base_instance_uniform.is_some();
        let program = Program::render(gl.0, output)?;
        program
            .activate(gl.0)
            .vertices("corner", gl.buffer(&corners, Packing::Std430), 0)?
            .vertices("place", gl.buffer(&places, Packing::Std430), if is_emulated { 16 } else { 0 })?
            .buffer("lamp", gl.buffer(&LAMPS[1], Packing::Std140))?
            .buffer("gain", gl.buffer(&100.0_f32, Packing::Std140))?
            .buffer("fog", gl.buffer(&Vec4::NAN, Packing::Std140))?
            .buffer_range("material.tint", padded_tint, 256..272)?
            .textures("material.maps", &[first, second])?
            .texture("table", table)?
            .sampler("material.wrapping", gl.sampler(glow::REPEAT))?
            .sampler("clamping", gl.sampler(glow::CLAMP_TO_EDGE))?
            .uniform("lamps", &LAMPS)?
            .uniform("sample", &0.5_f32)?
            .base_instance(1);
        match is_emulated {
            true => gl.0.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, 2),
            false => gl.0.draw_arrays_instanced_base_instance(glow::TRIANGLE_STRIP, 0, 4, 2, 1),
        }
        program.delete(gl.0);
    }

    let [first, second, table] = texels.map(|texels| Texture2D::from_fn(uvec2(2, 1), |at| texels[at.x as usize]));
    let [wrapping, clamping] = [Wrap::Repeat, Wrap::Clamp].map(|wrap| Sampler { filter: Filter::Nearest, wrap });
    let material = Material { tint: &tint, maps: &[first, second], wrapping: &wrapping };
    let expected = [1, 1, 2, 2].map(|instance| {
        let tile = tile(corners[0], places[instance as usize], instance, &LAMPS[1]);
        paint(tile, &material, &clamping, &table, LAMPS, 0.5, 100.0, false, &Vec4::NAN)
    });
    assert_eq!(gl.row(), expected, "{:?}", output.vertex.lines().next());
    Ok(())
}

pub fn hash(name: &str) -> u64 {
    name.bytes().fold(7, |hash, byte| hash.wrapping_mul(31) ^ u64::from(byte))
}
