//! Textures, samplers and storage images.

use glow::{HasContext, PixelPackData, PixelUnpackData};

use super::session::Session;
use super::{Profile, draw, program};
use crate::{Compare, Draw, Filter, Format, Result, Sampler, Shape, Stage, Texture, Wrap};

pub struct Uploaded {
    handle: glow::Texture,
    target: u32,
    size: [i32; 3],
    format: Format,
}

pub fn bind_texture(session: &Session, unit: u32, uploaded: &Uploaded, sampler: &Sampler) -> Result<()> {
    let (magnify, minify) = match sampler.filter {
        Filter::Nearest => (glow::NEAREST, glow::NEAREST_MIPMAP_NEAREST),
        Filter::Linear => (glow::LINEAR, glow::LINEAR_MIPMAP_LINEAR),
    };
    let wrap = match sampler.wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
    };
    let mode = if sampler.compare.is_some() { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
    let function = if sampler.compare == Some(Compare::Greater) { glow::GREATER } else { glow::LEQUAL };
    let gl = session.gl;
    unsafe {
        // OpenGL ES, like Vulkan, always filters across the edges of a cube.
        if session.profile == Profile::Core {
            gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        }
        let object = session.own(gl.create_sampler(), HasContext::delete_sampler)?;
        for (parameter, value) in [
            (glow::TEXTURE_MAG_FILTER, magnify),
            (glow::TEXTURE_MIN_FILTER, minify),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
            (glow::TEXTURE_WRAP_R, wrap),
            (glow::TEXTURE_COMPARE_MODE, mode),
            (glow::TEXTURE_COMPARE_FUNC, function),
        ] {
            gl.sampler_parameter_i32(object, parameter, value as i32);
        }
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(uploaded.target, Some(uploaded.handle));
        gl.bind_sampler(unit, Some(object));
    }
    Ok(())
}

pub fn bind_image(session: &Session, unit: u32, image: &Uploaded) {
    unsafe {
        session.gl.bind_image_texture(unit, Some(image.handle), 0, true, 0, glow::READ_WRITE, image.format.opengl)
    }
}

/// This changes what texture unit 0 holds, so upload everything before binding anything.
pub fn upload(session: &Session, texture: &Texture) -> Result<Uploaded> {
    let uploaded = allocate(session, texture.shape, texture.size, texture.format, texture.levels.len())?;
    if texture.shape == Shape::D2Multisampled {
        return draw_samples(session, texture, &uploaded).map(|()| uploaded);
    }
    for level in texture.each_level() {
        // Colours go through integers of their size, which spares a table of the types that each format takes.
        let (format, layout, scalar) = match texture.format {
            Format::DEPTH => (Format::DEPTH, glow::DEPTH_COMPONENT, glow::FLOAT),
            color => as_integers(color),
        };
        let staging = allocate(session, Shape::D2Array, level.size, format, 1)?;
        let ([width, height, slices], bytes) = (staging.size, PixelUnpackData::Slice(Some(level.bytes)));
        unsafe {
            session.gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            session.gl.tex_sub_image_3d(staging.target, 0, 0, 0, 0, width, height, slices, layout, scalar, bytes);
        }
        copy(session, &staging, &uploaded, level.index);
    }
    Ok(uploaded)
}

/// The bytes of level 0.
pub fn download(session: &Session, image: &Uploaded) -> Result<Vec<u8>> {
    let (gl, size, [width, height, slices]) = (session.gl, image.format.size, image.size);
    let staging =
        allocate(session, Shape::D2Array, image.size.map(|side| side as u32), as_integers(image.format).0, 1)?;
    unsafe { gl.memory_barrier(glow::ALL_BARRIER_BITS) };
    copy(session, image, &staging, 0);
    bind_new_framebuffer(session)?;
    let (mut bytes, mut texels) = (Vec::new(), vec![[0_u8; 16]; (width * height) as usize]);
    for slice in 0..slices {
        unsafe {
            gl.framebuffer_texture_layer(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, Some(staging.handle), 0, slice);
            let words = PixelPackData::Slice(Some(texels.as_flattened_mut()));
            gl.read_pixels(0, 0, width, height, glow::RGBA_INTEGER, glow::UNSIGNED_INT, words);
        }
        bytes.extend(texels.iter().flat_map(|texel| &texel[..size]));
    }
    Ok(bytes)
}

/// An integer format with texels of the same size, and the layout and type in which it is uploaded.
fn as_integers(format: Format) -> (Format, u32, u32) {
    match format.size {
        1 => (Format::R8UI, glow::RED_INTEGER, glow::UNSIGNED_BYTE),
        2 => (Format::R16UI, glow::RED_INTEGER, glow::UNSIGNED_SHORT),
        4 => (Format::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT),
        8 => (Format::RG32UI, glow::RG_INTEGER, glow::UNSIGNED_INT),
        _ => (Format::RGBA32UI, glow::RGBA_INTEGER, glow::UNSIGNED_INT),
    }
}

/// Leaves the texture bound to unit 0.
fn allocate(session: &Session, shape: Shape, size: [u32; 3], format: Format, levels: usize) -> Result<Uploaded> {
    let target = match shape {
        Shape::D2 => glow::TEXTURE_2D,
        Shape::D2Array => glow::TEXTURE_2D_ARRAY,
        Shape::D2Multisampled => glow::TEXTURE_2D_MULTISAMPLE,
        Shape::D3 => glow::TEXTURE_3D,
        Shape::Cube => glow::TEXTURE_CUBE_MAP,
        Shape::CubeArray => glow::TEXTURE_CUBE_MAP_ARRAY,
    };
    let (gl, size @ [width, height, slices], levels) = (session.gl, size.map(|side| side as i32), levels as i32);
    unsafe {
        let handle = session.own(gl.create_texture(), HasContext::delete_texture)?;
        gl.active_texture(glow::TEXTURE0);
        gl.bind_texture(target, Some(handle));
        match shape {
            Shape::D2Multisampled => gl.tex_storage_2d_multisample(target, slices, format.opengl, width, height, true),
            Shape::D2 | Shape::Cube => gl.tex_storage_2d(target, levels, format.opengl, width, height),
            _ => gl.tex_storage_3d(target, levels, format.opengl, width, height, slices),
        }
        // Integers, and on OpenGL ES depths, are incomplete with the default filters, and cannot even be copied.
        if shape != Shape::D2Multisampled {
            gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST_MIPMAP_NEAREST as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        }
        Ok(Uploaded { handle, target, size, format })
    }
}

/// Copies all of `from` to a level of `to`.
fn copy(session: &Session, from: &Uploaded, to: &Uploaded, level: u32) {
    let ([x, y, z], level) = (from.size, level as i32);
    unsafe {
        session.gl.copy_image_sub_data(
            from.handle,
            from.target,
            0,
            0,
            0,
            0,
            to.handle,
            to.target,
            level,
            0,
            0,
            0,
            x,
            y,
            z,
        );
    }
}

fn bind_new_framebuffer(session: &Session) -> Result<()> {
    let framebuffer = session.own(unsafe { session.gl.create_framebuffer() }, HasContext::delete_framebuffer)?;
    unsafe { session.gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer)) };
    Ok(())
}

fn draw_samples(session: &Session, texture: &Texture, uploaded: &Uploaded) -> Result<()> {
    let (layers, [vertex, fragment]) =
        texture.sample_copier(if session.profile == Profile::Es { "320 es" } else { "450 core" });
    bind_texture(session, 0, &upload(session, &layers)?, &Sampler::default())?;
    bind_new_framebuffer(session)?;
    let point = if texture.format == Format::DEPTH { glow::DEPTH_ATTACHMENT } else { glow::COLOR_ATTACHMENT0 };
    let gl = session.gl;
    unsafe {
        let in_use = gl.get_parameter_program(glow::CURRENT_PROGRAM);
        program::link(session, &[(Stage::Vertex, &vertex), (Stage::Fragment, &fragment)])?;
        gl.framebuffer_texture_2d(glow::FRAMEBUFFER, point, uploaded.target, Some(uploaded.handle), 0);
        gl.bind_vertex_array(Some(session.own(gl.create_vertex_array(), HasContext::delete_vertex_array)?));
        draw::set_state(session, &Draw { depth_test: true, ..Draw::new(texture.size[0], texture.size[1], 3) });
        gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]);
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
        gl.use_program(in_use);
    }
    Ok(())
}
