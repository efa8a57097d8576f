//! The images that a frame is drawn to.

use super::gpu::{Gpu, whole};
use crate::host::Picture;
use anyhow::Result;
use ash::vk::{self, ImageAspectFlags as Aspect, ImageLayout as Layout, ImageUsageFlags as Usage};
use shades_core::glam::UVec2;

/// That of the one colour attachment. Shaders give linear colours.
pub const COLOUR_FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
/// That of the depth attachment, which every device has.
pub const DEPTH_FORMAT: vk::Format = vk::Format::D16_UNORM;
/// In each pixel of both.
pub const SAMPLES: vk::SampleCountFlags = vk::SampleCountFlags::TYPE_4;

pub const COLOUR_LAYER: vk::ImageSubresourceLayers =
    vk::ImageSubresourceLayers { aspect_mask: Aspect::COLOR, mip_level: 0, base_array_layer: 0, layer_count: 1 };

pub struct Canvas {
    gpu: Gpu,
    pub size: UVec2,
    colour: Image,
    depth: Image,
    /// The finished frame, which is ready to be copied from.
    pub resolved: Image,
}

pub struct Image {
    device: ash::Device,
    pub raw: vk::Image,
    aspect: Aspect,
    view: vk::ImageView,
    memory: vk::DeviceMemory,
}

impl Canvas {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        let image = |format, aspect, samples, usage| -> Result<Image> {
            let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).mip_levels(1).array_layers(1);
            let info = info.extent(extent(size).into()).format(format).samples(samples).usage(usage);
            let device = gpu.device.clone();
            unsafe {
                let raw = device.create_image(&info, None)?;
                let needs = device.get_image_memory_requirements(raw);
                let memory = gpu.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
                device.bind_image_memory(raw, memory, 0)?;
                let info = vk::ImageViewCreateInfo::default().image(raw).view_type(vk::ImageViewType::TYPE_2D);
                let view = device.create_image_view(&info.format(format).subresource_range(whole(aspect)), None)?;
                Ok(Image { device, raw, aspect, view, memory })
            }
        };
        let copied = Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC;
        Ok(Self {
            gpu: gpu.clone(),
            size,
            colour: image(COLOUR_FORMAT, Aspect::COLOR, SAMPLES, Usage::COLOR_ATTACHMENT)?,
            depth: image(DEPTH_FORMAT, Aspect::DEPTH, SAMPLES, Usage::DEPTH_STENCIL_ATTACHMENT)?,
            resolved: image(COLOUR_FORMAT, Aspect::COLOR, vk::SampleCountFlags::TYPE_1, copied)?,
        })
    }

    pub fn draw(&self, record: impl FnOnce(vk::CommandBuffer) -> Result<()>) -> Result<()> {
        let Self { gpu, size, colour, depth, resolved } = self;
        let cleared = |image: &Image, value| {
            let info = vk::RenderingAttachmentInfo::default().image_view(image.view).image_layout(Layout::GENERAL);
            info.load_op(vk::AttachmentLoadOp::CLEAR).store_op(vk::AttachmentStoreOp::DONT_CARE).clear_value(value)
        };
        let night = vk::ClearValue { color: vk::ClearColorValue { float32: [0.004, 0.005, 0.012, 1.0] } };
        let far = vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
        let colours = [cleared(colour, night)
            .resolve_mode(vk::ResolveModeFlags::AVERAGE)
            .resolve_image_view(resolved.view)
            .resolve_image_layout(Layout::GENERAL)];
        let (depths, area) = (cleared(depth, far), vk::Rect2D::from(extent(*size)));
        let info = vk::RenderingInfo::default().render_area(area).layer_count(1);
        let viewport = vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0);
        gpu.submit(|commands| unsafe {
            for image in [colour, depth, resolved] {
                gpu.transition(image.raw, image.aspect, [Layout::UNDEFINED, Layout::GENERAL]);
            }
            gpu.device.cmd_begin_rendering(commands, &info.color_attachments(&colours).depth_attachment(&depths));
            gpu.device.cmd_set_viewport(commands, 0, &[viewport]);
            gpu.device.cmd_set_scissor(commands, 0, &[area]);
            record(commands)?;
            gpu.device.cmd_end_rendering(commands);
            gpu.transition(resolved.raw, Aspect::COLOR, [Layout::GENERAL, Layout::TRANSFER_SRC_OPTIMAL]);
            Ok(())
        })
    }

    pub fn read(&self) -> Result<Picture> {
        let Self { gpu, size, resolved, .. } = self;
        let mut buffer =
            gpu.buffer(vk::BufferUsageFlags::TRANSFER_DST, &vec![0; size.element_product() as usize * 4])?;
        let region = vk::BufferImageCopy::default().image_subresource(COLOUR_LAYER).image_extent(extent(*size).into());
        let written = vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::TRANSFER_WRITE);
        let barrier = [written.dst_access_mask(vk::AccessFlags::HOST_READ)];
        let (device, from, to) = (&gpu.device, vk::PipelineStageFlags::TRANSFER, vk::PipelineStageFlags::HOST);
        gpu.submit(|commands| unsafe {
            device.cmd_copy_image_to_buffer(
                commands,
                resolved.raw,
                Layout::TRANSFER_SRC_OPTIMAL,
                buffer.raw,
                &[region],
            );
            device.cmd_pipeline_barrier(commands, from, to, Default::default(), &barrier, &[], &[]);
            Ok(())
        })?;
        Ok(Picture { size: *size, rgba: buffer.bytes().to_vec() })
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        unsafe {
            self.device.destroy_image_view(self.view, None);
            self.device.destroy_image(self.raw, None);
            self.device.free_memory(self.memory, None);
        }
    }
}

fn extent(size: UVec2) -> vk::Extent2D {
    vk::Extent2D { width: size.x, height: size.y }
}
