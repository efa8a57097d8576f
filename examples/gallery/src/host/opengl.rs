//! An OpenGL context, and a framebuffer with depth and four samples for each frame.

use super::args::Args;
use super::{Frame, Picture, window};
use anyhow::{Error, Result, anyhow, ensure};
use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::SwapInterval;
use glutin_winit::{DisplayBuilder, GlWindow};
use shades_core::glam::UVec2;
use std::num::NonZeroU32;
use std::sync::Arc;
use winit::raw_window_handle::HasWindowHandle;

/// Draws one frame. The framebuffer stores colours as they are, so shaders encode them as sRGB.
pub type Draw = Box<dyn FnMut(&glow::Context, Frame) -> Result<()>>;

/// Runs an example. The context is current in `start` and in the function that it gives.
pub fn run(title: &str, start: impl FnOnce(&glow::Context) -> Result<Draw>) -> Result<()> {
    let Args { png, first } = Args::from_env()?;
    if let Some(path) = png {
        let (_context, gl) = headless()?;
        let size = first.size.as_ivec2();
        let mut rgba = vec![0; size.element_product() as usize * 4];
        unsafe {
            Canvas::new(&gl)?.draw(&gl, &mut start(&gl)?, first)?;
            let pixels = glow::PixelPackData::Slice(Some(&mut rgba));
            gl.read_pixels(0, 0, size.x, size.y, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        }
        let rgba = rgba.rchunks(size.x as usize * 4).flatten().copied().collect();
        return Picture { size: first.size, rgba }.save(&path);
    }
    window::run(title, first, |events, attributes| unsafe {
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(events, ConfigTemplateBuilder::new(), |all| all.min_by_key(GlConfig::num_samples).unwrap())
            .map_err(|error| anyhow!("cannot open a window with OpenGL: {error}"))?;
        let (window, display) = (Arc::new(window.expect("it was given attributes")), config.display());
        let surface = display.create_window_surface(&config, &window.build_surface_attributes(Default::default())?)?;
        let wanted = core_profile().build(Some(window.window_handle()?.as_raw()));
        let context = display.create_context(&config, &wanted)?.make_current(&surface)?;
        surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN))?;
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        let (mut canvas, mut draw) = (Canvas::new(&gl)?, start(&gl)?);
        let present = move |frame: Frame| {
            surface.resize(&context, frame.size.x.try_into()?, frame.size.y.try_into()?);
            canvas.draw(&gl, &mut draw, frame)?;
            blit(&gl, None, frame.size);
            Ok(surface.swap_buffers(&context)?)
        };
        Ok((window, Box::new(present)))
    })
}

fn core_profile() -> ContextAttributesBuilder {
    let version = ContextApi::OpenGl(Some(Version::new(4, 1)));
    ContextAttributesBuilder::new().with_context_api(version).with_profile(GlProfile::Core)
}

#[cfg(not(target_vendor = "apple"))]
fn headless() -> Result<(impl Sized, glow::Context)> {
    use anyhow::Context;
    use glutin::api::egl::{device::Device, display::Display};

    let device = Device::query_devices()?.next().context("EGL has no device")?;
    let template = ConfigTemplateBuilder::new().with_surface_type(glutin::config::ConfigSurfaceTypes::empty());
    unsafe {
        let display = Display::with_device(&device, None)?;
        let config = display.find_configs(template.build())?.next().context("EGL has no configuration")?;
        let context = display.create_context(&config, &core_profile().build(None))?.make_current_surfaceless()?;
        Ok((context, glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))))
    }
}

#[cfg(target_vendor = "apple")]
fn headless() -> Result<((), glow::Context)> {
    anyhow::bail!("`--png` needs EGL, which macOS lacks")
}

struct Canvas {
    size: UVec2,
    multisampled: glow::Framebuffer,
    resolved: glow::Framebuffer,
    renderbuffers: [glow::Renderbuffer; 3],
}

impl Canvas {
    unsafe fn new(gl: &glow::Context) -> Result<Self> {
        let framebuffer = || unsafe { gl.create_framebuffer() }.map_err(Error::msg);
        let renderbuffer = || unsafe { gl.create_renderbuffer() }.map_err(Error::msg);
        let renderbuffers = [renderbuffer()?, renderbuffer()?, renderbuffer()?];
        Ok(Self { size: UVec2::ZERO, multisampled: framebuffer()?, resolved: framebuffer()?, renderbuffers })
    }

    unsafe fn resize(&mut self, gl: &glow::Context, size: UVec2) {
        let attachments = [
            (self.multisampled, glow::COLOR_ATTACHMENT0, glow::RGBA8, 4),
            (self.multisampled, glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24, 4),
            (self.resolved, glow::COLOR_ATTACHMENT0, glow::RGBA8, 0),
        ];
        let (width, height) = size.as_ivec2().into();
        for ((framebuffer, attachment, format, samples), buffer) in attachments.into_iter().zip(self.renderbuffers) {
            unsafe {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
                gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(buffer));
            }
        }
        unsafe { gl.viewport(0, 0, width, height) };
        self.size = size;
    }

    /// Leaves the finished frame bound for reading.
    unsafe fn draw(&mut self, gl: &glow::Context, draw: &mut Draw, frame: Frame) -> Result<()> {
        unsafe {
            if self.size != frame.size {
                self.resize(gl, frame.size);
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.multisampled));
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            draw(gl, frame)?;
            blit(gl, Some(self.resolved), frame.size);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.resolved));
            let error = gl.get_error();
            ensure!(error == glow::NO_ERROR, "OpenGL reports the error {error:#x}");
        }
        Ok(())
    }
}

unsafe fn blit(gl: &glow::Context, to: Option<glow::Framebuffer>, size: UVec2) {
    let (width, height) = size.as_ivec2().into();
    unsafe {
        gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, glow::COLOR_BUFFER_BIT, glow::NEAREST);
    }
}
