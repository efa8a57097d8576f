//! A draw's targets.

use glow::{HasContext, PixelPackData};

use super::session::Session;
use crate::{ColorTarget, Draw, Result};

pub struct Framebuffer {
    handle: glow::Framebuffer,
    /// By target: its texture, if it has layers.
    textures: Vec<Option<glow::Texture>>,
}

impl Framebuffer {
    /// Makes the job's targets, and leaves them bound and cleared.
    pub fn bind(session: &Session, job: &Draw) -> Result<Self> {
        Self::with_samples(session, job, if job.multisampled { 4 } else { 0 })
    }

    fn with_samples(session: &Session, job: &Draw, samples: i32) -> Result<Self> {
        let gl = session.gl;
        let handle = session.own(unsafe { gl.create_framebuffer() }, HasContext::delete_framebuffer)?;
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(handle)) };
        let format =
            |target: &ColorTarget| if let ColorTarget::Float(_) = target { glow::RGBA32F } else { glow::RGBA32UI };
        let textures =
            points(job).zip(&job.targets).map(|(point, target)| attach(session, job, point, format(target), samples));
        let textures = textures.collect::<Result<_>>()?;
        attach(session, job, glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F, samples)?;
        unsafe { gl.draw_buffers(&points(job).collect::<Vec<_>>()) };
        let status = unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) };
        if status != glow::FRAMEBUFFER_COMPLETE {
            return Err(format!("the framebuffer is incomplete ({status:#06x})"));
        }
        clear(session, &job.targets);
        Ok(Self { handle, textures })
    }

    /// The pixels of each target.
    pub fn read(self, session: &Session, job: &Draw) -> Result<Vec<Vec<[u32; 4]>>> {
        let gl = session.gl;
        let readable = if job.multisampled { Self::with_samples(session, job, 0)?.handle } else { self.handle };
        let read_target = |((point, target), texture): ((u32, &ColorTarget), Option<glow::Texture>)| {
            if job.multisampled {
                resolve(session, job, point, self.handle);
            }
            unsafe { gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(readable)) };
            let layers = (0..job.layers as i32).flat_map(|layer| {
                if texture.is_some() {
                    select_layer(session, point, texture, layer);
                }
                read_pixels(session, job, point, target)
            });
            layers.collect()
        };
        if job.layers > 1 {
            // Layered and plain attachments cannot be mixed.
            for point in points(job).chain([glow::DEPTH_ATTACHMENT]) {
                select_layer(session, point, None, 0);
            }
        }
        Ok(points(job).zip(&job.targets).zip(self.textures).map(read_target).collect())
    }
}

/// The attachment point of each colour target.
fn points(job: &Draw) -> impl Iterator<Item = u32> {
    (glow::COLOR_ATTACHMENT0..).take(job.targets.len())
}

fn select_layer(session: &Session, point: u32, texture: Option<glow::Texture>, layer: i32) {
    unsafe { session.gl.framebuffer_texture_layer(glow::READ_FRAMEBUFFER, point, texture, 0, layer) };
}

fn attach(session: &Session, job: &Draw, point: u32, format: u32, samples: i32) -> Result<Option<glow::Texture>> {
    let (gl, width, height) = (session.gl, job.width as i32, job.height as i32);
    unsafe {
        if job.layers == 1 {
            let buffer = session.own(gl.create_renderbuffer(), HasContext::delete_renderbuffer)?;
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
            gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, Some(buffer));
            return Ok(None);
        }
        let texture = session.own(gl.create_texture(), HasContext::delete_texture)?;
        // On a unit that no job's resources use.
        gl.active_texture(glow::TEXTURE31);
        gl.bind_texture(glow::TEXTURE_2D_ARRAY, Some(texture));
        gl.tex_storage_3d(glow::TEXTURE_2D_ARRAY, 1, format, width, height, job.layers as i32);
        gl.framebuffer_texture(glow::FRAMEBUFFER, point, Some(texture), 0);
        Ok(Some(texture))
    }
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

/// Averages the samples of one target into the same target of the framebuffer that is bound for drawing.
fn resolve(session: &Session, job: &Draw, point: u32, source: glow::Framebuffer) {
    let (gl, width, height) = (session.gl, job.width as i32, job.height as i32);
    let only: Vec<_> = points(job).map(|other| if other == point { point } else { glow::NONE }).collect();
    unsafe {
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(source));
        gl.read_buffer(point);
        gl.draw_buffers(&only);
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, glow::COLOR_BUFFER_BIT, glow::NEAREST);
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
