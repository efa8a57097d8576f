//! Runs a draw job.

use ash::{Device, vk};

use super::bindings::Bindings;
use super::image::{IMAGE_LAYOUT, Image};
use super::memory::Buffer;
use super::pipeline::create_pipeline;
use super::session::Session;
use super::shader::pipeline_stage;
use crate::validate::glsl_to_spirv;
use crate::{ColorTarget, Data, Draw, Format, Frame, Resource, Result, Sampler, Shape, Stage, Texture};

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;
const FARTHEST: vk::ClearValue =
    vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };

pub fn run(session: &Session, stages: &[(Stage, &[u32])], job: &Draw) -> Result<Frame> {
    let (bindings, downloads) = record_with_downloads(session, stages, job)?;
    session.submit()?;
    Ok(Frame {
        targets: downloads.iter().map(|buffer| buffer.read(session)).collect::<Result<_>>()?,
        storage: bindings.read_storage(session)?,
    })
}

/// Also returns the buffers that the targets are copied to.
pub fn record_with_downloads(
    session: &Session,
    stages: &[(Stage, &[u32])],
    job: &Draw,
) -> Result<(Bindings, Vec<Buffer>)> {
    let attachments = attachments(session, job)?;
    let bindings = record(session, stages, &attachments, job)?;
    let first_readable = if job.multisampled { job.targets.len() + 1 } else { 0 };
    let downloads = attachments[first_readable..][..job.targets.len()].iter().map(|it| it.image.download(session));
    Ok((bindings, downloads.collect::<Result<_>>()?))
}

/// Makes a multisampled texture, which must have four samples.
pub fn draw_samples(session: &Session, texture: &Texture) -> Result<Image> {
    let (layers, [vertex, fragment]) = texture.sample_copier("450");
    let (vertex, fragment) = (glsl_to_spirv(Stage::Vertex, &vertex)?, glsl_to_spirv(Stage::Fragment, &fragment)?);
    let job = Draw {
        resources: vec![Resource::new(0, 0, Data::Combined(layers, Sampler::default()))],
        multisampled: true,
        depth_test: true,
        ..Draw::new(texture.size[0], texture.size[1], 3)
    };
    let is_depth = texture.format == Format::DEPTH;
    let color = if is_depth { Format::RGBA32F } else { texture.format };
    let attachments = [(color, vk::ClearValue::default()), (Format::DEPTH, FARTHEST)]
        .map(|(format, clear)| Attachment::new(session, &job, format, samples(&job), clear));
    let mut attachments = attachments.into_iter().collect::<Result<Vec<_>>>()?;
    record(session, &[(Stage::Vertex, &vertex), (Stage::Fragment, &fragment)], &attachments, &job)?;
    session.barrier(&[]);
    Ok(attachments.swap_remove(is_depth.into()).image)
}

fn record(session: &Session, stages: &[(Stage, &[u32])], attachments: &[Attachment], job: &Draw) -> Result<Bindings> {
    let (device, commands) = (session.device, session.commands);
    let bindings = Bindings::bind(session, GRAPHICS, &job.resources)?;
    let specialization = bindings.constants.specialization();
    let stage = |&(stage, words)| Ok(pipeline_stage(session, stage, words)?.specialization_info(&specialization));
    let stages = stages.iter().map(stage).collect::<Result<Vec<_>>>()?;
    let pass = create_render_pass(session, attachments, job)?;
    let pipeline = create_pipeline(session, &stages, bindings.layout, pass, job)?;
    for (binding, vertices) in (0..).zip(&job.vertices) {
        let buffer = Buffer::new(session, vk::BufferUsageFlags::VERTEX_BUFFER, &vertices.bytes)?;
        unsafe { device.cmd_bind_vertex_buffers(commands, binding, &[buffer.handle], &[0]) };
    }
    if let Some(indices) = &job.indices {
        let buffer = Buffer::new(session, vk::BufferUsageFlags::INDEX_BUFFER, bytemuck::cast_slice(indices))?;
        unsafe { device.cmd_bind_index_buffer(commands, buffer.handle, 0, vk::IndexType::UINT32) };
    }

    begin_render_pass(session, pass, attachments, job)?;
    let (count, copies, first) = (job.vertex_count, job.instances.len() as u32, job.instances.start);
    unsafe {
        device.cmd_bind_pipeline(commands, GRAPHICS, pipeline);
        match job.indices {
            Some(_) => device.cmd_draw_indexed(commands, count, copies, 0, job.base_vertex as i32, first),
            None => device.cmd_draw(commands, count, copies, job.base_vertex, first),
        }
        device.cmd_end_render_pass(commands);
    }
    Ok(bindings)
}

struct Attachment {
    image: Image,
    format: vk::Format,
    samples: vk::SampleCountFlags,
    clear: vk::ClearValue,
}

impl Attachment {
    fn new(
        session: &Session,
        job: &Draw,
        format: Format,
        samples: vk::SampleCountFlags,
        clear: vk::ClearValue,
    ) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let (shape, slices) = match (samples.as_raw(), job.layers) {
            (1, 1) => (Shape::D2, 1),
            (1, layers) => (Shape::D2Array, layers),
            (samples, _) => (Shape::D2Multisampled, samples),
        };
        let usage = if format == Format::DEPTH { Usage::DEPTH_STENCIL_ATTACHMENT } else { Usage::COLOR_ATTACHMENT };
        let usage = usage | Usage::TRANSFER_SRC | Usage::SAMPLED;
        let image = Image::new(session, shape, [job.width, job.height, slices], format, 1, usage)?;
        Ok(Self { image, format: format.vulkan, samples, clear })
    }
}

pub fn samples(job: &Draw) -> vk::SampleCountFlags {
    if job.multisampled { vk::SampleCountFlags::TYPE_4 } else { vk::SampleCountFlags::TYPE_1 }
}

pub fn extent(job: &Draw) -> vk::Extent2D {
    vk::Extent2D { width: job.width, height: job.height }
}

/// The colour targets, then a depth buffer, which is there whether or not it is tested, then the targets
/// that multisampled ones are resolved to.
fn attachments(session: &Session, job: &Draw) -> Result<Vec<Attachment>> {
    let colors = |samples| {
        job.targets.iter().map(move |&target| {
            let (format, color) = match target {
                ColorTarget::Float(float32) => (Format::RGBA32F, vk::ClearColorValue { float32 }),
                ColorTarget::Uint(uint32) => (Format::RGBA32UI, vk::ClearColorValue { uint32 }),
            };
            Attachment::new(session, job, format, samples, vk::ClearValue { color })
        })
    };
    let depth = Attachment::new(session, job, Format::DEPTH, samples(job), FARTHEST);
    let resolved = job.multisampled.then(|| colors(vk::SampleCountFlags::TYPE_1));
    colors(samples(job)).chain([depth]).chain(resolved.into_iter().flatten()).collect()
}

fn create_render_pass(session: &Session, attachments: &[Attachment], job: &Draw) -> Result<vk::RenderPass> {
    let describe = |attachment: &Attachment| {
        vk::AttachmentDescription::default()
            .format(attachment.format)
            .samples(attachment.samples)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .store_op(vk::AttachmentStoreOp::STORE)
            .initial_layout(IMAGE_LAYOUT)
            .final_layout(IMAGE_LAYOUT)
    };
    let descriptions: Vec<_> = attachments.iter().map(describe).collect();
    let reference = |attachment| vk::AttachmentReference { attachment, layout: IMAGE_LAYOUT };
    let color_count = job.targets.len() as u32;
    let colors: Vec<_> = (0..color_count).map(reference).collect();
    let depth = reference(color_count);
    let resolved: Vec<_> = (color_count + 1..attachments.len() as u32).map(reference).collect();
    let subpass = vk::SubpassDescription::default()
        .pipeline_bind_point(GRAPHICS)
        .color_attachments(&colors)
        .depth_stencil_attachment(&depth);
    let subpasses = [if resolved.is_empty() { subpass } else { subpass.resolve_attachments(&resolved) }];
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
        .layers(job.layers);
    let framebuffer = unsafe { device.create_framebuffer(&info, None) };
    let info = vk::RenderPassBeginInfo::default()
        .render_pass(pass)
        .framebuffer(session.own(framebuffer, Device::destroy_framebuffer)?)
        .render_area(extent(job).into())
        .clear_values(&clears);
    unsafe { device.cmd_begin_render_pass(session.commands, &info, vk::SubpassContents::INLINE) };
    Ok(())
}
