//! A wgpu device, and a target for each frame.

use super::args::Args;
use super::{Frame, Picture, window};
use anyhow::{Context, Result, bail};
use shades_core::glam::UVec2;
use std::sync::Arc;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages, TextureView};

/// What an example starts with.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// That of the target. It is an sRGB format, so shaders give linear colours.
    pub format: TextureFormat,
}

/// Records one frame, which ends up in the given view.
pub type Draw = Box<dyn FnMut(&mut wgpu::CommandEncoder, &TextureView, Frame) -> Result<()>>;

/// Runs an example.
pub fn run(title: &str, start: impl FnOnce(Gpu) -> Result<Draw>) -> Result<()> {
    let Args { png, first } = Args::from_env()?;
    let instance = wgpu::Instance::default();
    if let Some(path) = png {
        let (_, gpu) = Gpu::open(&instance, None)?;
        let target = gpu.texture(first.size, gpu.format, 1);
        gpu.submit(&mut start(gpu.clone())?, &target, first)?;
        return gpu.read(target.texture())?.save(&path);
    }
    window::run(title, first, |events, attributes| {
        let window = Arc::new(events.create_window(attributes)?);
        let surface = instance.create_surface(window.clone())?;
        let (adapter, gpu) = Gpu::open(&instance, Some(&surface))?;
        let config = surface.get_default_config(&adapter, 1, 1).context("the GPU cannot draw to this window")?;
        let (mut draw, mut configured) = (start(gpu.clone())?, None);
        let present = move |frame: Frame| {
            if configured.replace(frame.size) != Some(frame.size) {
                let (format, present_mode, (width, height)) = (gpu.format, wgpu::PresentMode::Fifo, frame.size.into());
                let config = wgpu::SurfaceConfiguration { format, present_mode, width, height, ..config.clone() };
                surface.configure(&gpu.device, &config);
            }
            match surface.get_current_texture() {
                CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                    gpu.submit(&mut draw, &target.texture.create_view(&Default::default()), frame)?;
                    gpu.queue.present(target);
                }
                CurrentSurfaceTexture::Outdated => configured = None,
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => bail!("the surface was lost"),
            }
            Ok(())
        };
        Ok((window, Box::new(present)))
    })
}

/// Begins a pass with one target, which it clears to black.
pub fn begin_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &TextureView) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let target = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() })
}

/// Holds something that is made again when the window's size changes.
pub struct PerSize<T>(Option<(UVec2, T)>);

impl<T> PerSize<T> {
    /// Holds nothing yet.
    pub const EMPTY: Self = Self(None);

    /// The value for this size, from `make` if there is none.
    pub fn get(&mut self, size: UVec2, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let kept = self.0.take().filter(|(own, _)| *own == size);
        Ok(&self.0.insert(kept.map_or_else(|| make().map(|value| (size, value)), Ok)?).1)
    }
}

impl Gpu {
    /// A texture to draw to. With one sample, it can also be sampled and copied.
    pub fn texture(&self, size: UVec2, format: TextureFormat, samples: u32) -> TextureView {
        let accessible = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | if samples == 1 { accessible } else { TextureUsages::empty() },
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<(wgpu::Adapter, Self)> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let formats = surface.map_or(vec![TextureFormat::Rgba8UnormSrgb], |it| it.get_capabilities(&adapter).formats);
        let format = formats.into_iter().find(TextureFormat::has_srgb_suffix).context("no sRGB format")?;
        Ok((adapter, Self { device, queue, format }))
    }

    fn submit(&self, draw: &mut Draw, target: &TextureView, frame: Frame) -> Result<()> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&mut encoder, target, frame)?;
        self.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn read(&self, texture: &wgpu::Texture) -> Result<Picture> {
        let size = UVec2::new(texture.width(), texture.height());
        let (row, stride) = (size.x * 4, (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride * size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        // If this fails, so does `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let padded = buffer.get_mapped_range(..)?;
        let rgba = padded.chunks(stride as usize).flat_map(|padded| &padded[..row as usize]).copied().collect();
        Ok(Picture { size, rgba })
    }
}
