//! The state of a draw job.

use ash::vk;

use super::draw::{extent, samples};
use super::session::Session;
use crate::{Attribute, Draw, Result, Scalar, Topology};

pub fn create_pipeline(
    session: &Session,
    stages: &[vk::PipelineShaderStageCreateInfo],
    layout: vk::PipelineLayout,
    pass: vk::RenderPass,
    job: &Draw,
) -> Result<vk::Pipeline> {
    let (mut buffers, mut attributes) = (Vec::new(), Vec::new());
    for (binding, buffer) in (0..).zip(&job.vertices) {
        let input_rate = if buffer.per_instance { vk::VertexInputRate::INSTANCE } else { vk::VertexInputRate::VERTEX };
        buffers.push(vk::VertexInputBindingDescription { binding, stride: buffer.stride, input_rate });
        attributes.extend(buffer.attributes.iter().map(|attribute| describe_attribute(attribute).binding(binding)));
    }
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let mut tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(1);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(match job.topology {
        Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
        Topology::Points => vk::PrimitiveTopology::POINT_LIST,
        Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
        Topology::LinesAdjacency => vk::PrimitiveTopology::LINE_LIST_WITH_ADJACENCY,
        Topology::TrianglesAdjacency => vk::PrimitiveTopology::TRIANGLE_LIST_WITH_ADJACENCY,
        Topology::Patches(size) => {
            tessellation.patch_control_points = size;
            vk::PrimitiveTopology::PATCH_LIST
        }
    });
    let column = |(x, width)| vk::Viewport::default().x(x).width(width).height(job.height as f32).max_depth(1.0);
    let viewports: Vec<_> = job.viewport_columns().map(column).collect();
    let scissors = vec![extent(job).into(); viewports.len()];
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    // Vulkan judges winding with y pointing down, so this is OpenGL's anticlockwise.
    let rasterization =
        vk::PipelineRasterizationStateCreateInfo::default().front_face(vk::FrontFace::CLOCKWISE).line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(samples(job));
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(job.depth_test)
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS);
    let blends = vec![describe_blend(job); job.targets.len()];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .tessellation_state(&tessellation)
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

fn describe_blend(job: &Draw) -> vk::PipelineColorBlendAttachmentState {
    let replace = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
    if !job.dual_source_blend {
        return replace;
    }
    replace
        .blend_enable(true)
        .src_color_blend_factor(vk::BlendFactor::ONE)
        .src_alpha_blend_factor(vk::BlendFactor::ONE)
        .dst_color_blend_factor(vk::BlendFactor::SRC1_COLOR)
        .dst_alpha_blend_factor(vk::BlendFactor::SRC1_ALPHA)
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
