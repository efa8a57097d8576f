//! Runs a draw job.

use ash::{Device, vk};

use super::bindings::Bindings;
use super::memory::{Buffer, DEPTH_FORMAT, IMAGE_LAYOUT, Image};
use super::session::Session;
use super::shader::{ExecutionModel, pipeline_stage};
use crate::{Attribute, ColorTarget, Draw, Frame, Result, Scalar, Topology};

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;

pub fn run(session: &Session, vertex: &[u32], fragment: &[u32], job: &Draw) -> Result<Frame> {
    let (device, commands) = (session.device, session.commands);
    let bindings = Bindings::bind(session, GRAPHICS, &job.resources)?;
    let stages = [
        pipeline_stage(session, ExecutionModel::Vertex, vertex)?,
        pipeline_stage(session, ExecutionModel::Fragment, fragment)?,
    ];
    let attachments = attachments(session, job)?;
    let pass = create_render_pass(session, &attachments)?;
    let pipeline = create_pipeline(session, &stages, bindings.layout, pass, job)?;
    if !job.vertices.attributes.is_empty() {
        let buffer = Buffer::new(session, vk::BufferUsageFlags::VERTEX_BUFFER, &job.vertices.bytes)?;
        unsafe { device.cmd_bind_vertex_buffers(commands, 0, &[buffer.handle], &[0]) };
    }

    begin_render_pass(session, pass, &attachments, job)?;
    unsafe {
        device.cmd_bind_pipeline(commands, GRAPHICS, pipeline);
        device.cmd_draw(commands, job.vertex_count, 1, 0, 0);
        device.cmd_end_render_pass(commands);
    }
    let downloads: Vec<_> = attachments[..job.targets.len()]
        .iter()
        .map(|attachment| attachment.image.download(session, job.width, job.height))
        .collect::<Result<_>>()?;
    session.submit()?;
    Ok(Frame {
        targets: downloads.iter().map(|buffer| buffer.read(session)).collect::<Result<_>>()?,
        storage: bindings.read_storage(session)?,
    })
}

struct Attachment {
    image: Image,
    format: vk::Format,
    clear: vk::ClearValue,
}

fn extent(job: &Draw) -> vk::Extent2D {
    vk::Extent2D { width: job.width, height: job.height }
}

/// The colour targets, then a depth buffer, which is there whether or not it is tested.
fn attachments(session: &Session, job: &Draw) -> Result<Vec<Attachment>> {
    let attachment = |format, usage, clear| {
        Ok(Attachment { image: Image::new(session, format, extent(job), 1, usage)?, format, clear })
    };
    let colors = job.targets.iter().map(|&target| {
        let (format, color) = match target {
            ColorTarget::Float(float32) => (vk::Format::R32G32B32A32_SFLOAT, vk::ClearColorValue { float32 }),
            ColorTarget::Uint(uint32) => (vk::Format::R32G32B32A32_UINT, vk::ClearColorValue { uint32 }),
        };
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        attachment(format, usage, vk::ClearValue { color })
    });
    let depth_stencil = vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 };
    let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
    let depth = attachment(DEPTH_FORMAT, usage, vk::ClearValue { depth_stencil });
    colors.chain([depth]).collect()
}

fn create_render_pass(session: &Session, attachments: &[Attachment]) -> Result<vk::RenderPass> {
    let describe = |attachment: &Attachment| {
        vk::AttachmentDescription::default()
            .format(attachment.format)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .store_op(vk::AttachmentStoreOp::STORE)
            .initial_layout(IMAGE_LAYOUT)
            .final_layout(IMAGE_LAYOUT)
    };
    let descriptions: Vec<_> = attachments.iter().map(describe).collect();
    let reference = |attachment| vk::AttachmentReference { attachment, layout: IMAGE_LAYOUT };
    let color_count = attachments.len() as u32 - 1;
    let colors: Vec<_> = (0..color_count).map(reference).collect();
    let depth = reference(color_count);
    let subpasses = [vk::SubpassDescription::default()
        .pipeline_bind_point(GRAPHICS)
        .color_attachments(&colors)
        .depth_stencil_attachment(&depth)];
    let info = vk::RenderPassCreateInfo::default().attachments(&descriptions).subpasses(&subpasses);
    let pass = unsafe { session.device.create_render_pass(&info, None) };
    session.own(pass, Device::destroy_render_pass)
}

fn begin_render_pass(session: &Session, pass: vk::RenderPass, attachments: &[Attachment], job: &Draw) -> Result<()> {
    let device = session.device;
    let (views, clears): (Vec<_>, Vec<_>) = attachments.iter().map(|it| (it.image.view, it.clear)).unzip();
    let info = vk::FramebufferCreateInfo::default()
        .render_pass(pass)
        .attachments(&views)
        .width(job.width)
        .height(job.height)
        .layers(1);
    let framebuffer = unsafe { device.create_framebuffer(&info, None) };
    let info = vk::RenderPassBeginInfo::default()
        .render_pass(pass)
        .framebuffer(session.own(framebuffer, Device::destroy_framebuffer)?)
        .render_area(extent(job).into())
        .clear_values(&clears);
    unsafe { device.cmd_begin_render_pass(session.commands, &info, vk::SubpassContents::INLINE) };
    Ok(())
}

fn create_pipeline(
    session: &Session,
    stages: &[vk::PipelineShaderStageCreateInfo],
    layout: vk::PipelineLayout,
    pass: vk::RenderPass,
    job: &Draw,
) -> Result<vk::Pipeline> {
    let buffers = [vk::VertexInputBindingDescription::default().stride(job.vertices.stride)];
    let attributes: Vec<_> = job.vertices.attributes.iter().map(describe_attribute).collect();
    let mut input = vk::PipelineVertexInputStateCreateInfo::default();
    if !attributes.is_empty() {
        input = input.vertex_binding_descriptions(&buffers).vertex_attribute_descriptions(&attributes);
    }
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(match job.topology {
        Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
        Topology::Points => vk::PrimitiveTopology::POINT_LIST,
    });
    let viewports = [vk::Viewport::default().width(job.width as f32).height(job.height as f32).max_depth(1.0)];
    let scissors = [extent(job).into()];
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    // Vulkan judges winding with y pointing down, so this is OpenGL's anticlockwise.
    let rasterization =
        vk::PipelineRasterizationStateCreateInfo::default().front_face(vk::FrontFace::CLOCKWISE).line_width(1.0);
    let multisample =
        vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(job.depth_test)
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS);
    let replace = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
    let blends = vec![replace; job.targets.len()];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .layout(layout)
        .render_pass(pass);
    let no_cache = vk::PipelineCache::null();
    session.own_pipeline(unsafe { session.device.create_graphics_pipelines(no_cache, &[info], None) })
}

fn describe_attribute(attribute: &Attribute) -> vk::VertexInputAttributeDescription {
    use vk::Format as F;
    let formats = match attribute.scalar {
        Scalar::F32 => [F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32_SFLOAT, F::R32G32B32A32_SFLOAT],
        Scalar::I32 => [F::R32_SINT, F::R32G32_SINT, F::R32G32B32_SINT, F::R32G32B32A32_SINT],
        Scalar::U32 => [F::R32_UINT, F::R32G32_UINT, F::R32G32B32_UINT, F::R32G32B32A32_UINT],
    };
    vk::VertexInputAttributeDescription::default()
        .location(attribute.location)
        .offset(attribute.offset)
        .format(formats[attribute.components as usize - 1])
}
