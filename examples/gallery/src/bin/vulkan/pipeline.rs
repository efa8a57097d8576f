//! A Vulkan pipeline for a vertex stage and a fragment stage with one colour.
//!
//! Every binding, location, offset and stride comes from the reflection.

use anyhow::{Context, Result, bail};
use ash::vk;
use gallery::host::vulkan::{COLOUR_FORMAT, DEPTH_FORMAT, SAMPLES};
use shades_core::{Attribute, Reflection, RenderOutput, Resource, ResourceKind, Scalar, Stages, Step, Value};

/// A pipeline, with one descriptor set for each of its layouts.
pub struct Pipeline {
    device: ash::Device,
    reflection: Reflection,
    raw: vk::Pipeline,
    layout: vk::PipelineLayout,
    sets: Vec<vk::DescriptorSet>,
}

impl Pipeline {
    pub fn new(device: &ash::Device, output: RenderOutput<Vec<u32>>) -> Result<Self> {
        let set_layouts = set_layouts(device, &output.reflection)?;
        let layout = pipeline_layout(device, &output.reflection, &set_layouts)?;
        let sets = allocate_sets(device, &output.reflection, &set_layouts)?;
        let raw = graphics_pipeline(device, &output, layout)?;
        Ok(Self { device: device.clone(), reflection: output.reflection, raw, layout, sets })
    }

    /// Points the descriptor of a `#[uniform]` or `#[storage]` parameter at a buffer.
    pub fn set_buffer(&self, name: &str, buffer: vk::Buffer) -> Result<()> {
        let resource = self.reflection.resource(name).with_context(|| format!("no resource `{name}`"))?;
        let buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
        let write = vk::WriteDescriptorSet::default()
            .dst_set(self.sets[resource.set as usize])
            .dst_binding(resource.binding)
            .descriptor_type(descriptor_type(resource)?)
            .buffer_info(&buffers);
        unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        Ok(())
    }

    /// Binds the pipeline, its descriptor sets, and a buffer for each of the vertex stage's parameters.
    pub fn bind(&self, commands: vk::CommandBuffer, vertex_buffers: &[(&str, vk::Buffer)]) -> Result<()> {
        let Self { device, reflection, raw, layout, sets } = self;
        unsafe { device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, *raw) };
        for (number, set) in (0..).zip(sets.chunks(1)) {
            unsafe {
                device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::GRAPHICS, *layout, number, set, &[])
            };
        }
        for (binding, wanted) in (0..).zip(reflection.vertex_buffers()) {
            let given = vertex_buffers.iter().find(|(name, _)| *name == wanted.name);
            let (_, buffer) = given.with_context(|| format!("no buffer for `{}`", wanted.name))?;
            unsafe { device.cmd_bind_vertex_buffers(commands, binding, &[*buffer], &[0]) };
        }
        Ok(())
    }

    pub fn push(&self, commands: vk::CommandBuffer, name: &str, value: &impl Value) -> Result<()> {
        let constant = self.reflection.push_constant(name).with_context(|| format!("no push constant `{name}`"))?;
        let (offset, bytes) = (constant.layout.offset() as u32, constant.layout.to_bytes(value)?);
        unsafe { self.device.cmd_push_constants(commands, self.layout, stage_flags(constant.stages), offset, &bytes) };
        Ok(())
    }
}

fn set_layouts(device: &ash::Device, reflection: &Reflection) -> Result<Vec<vk::DescriptorSetLayout>> {
    let mut layouts = Vec::new();
    for set in reflection.sets() {
        let bindings = set.into_iter().map(|resource| {
            Ok(vk::DescriptorSetLayoutBinding::default()
                .binding(resource.binding)
                .descriptor_type(descriptor_type(resource)?)
                .descriptor_count(resource.count.unwrap_or(1))
                .stage_flags(stage_flags(resource.stages)))
        });
        let bindings = bindings.collect::<Result<Vec<_>>>()?;
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        layouts.push(unsafe { device.create_descriptor_set_layout(&info, None) }?);
    }
    Ok(layouts)
}

fn pipeline_layout(
    device: &ash::Device,
    reflection: &Reflection,
    sets: &[vk::DescriptorSetLayout],
) -> Result<vk::PipelineLayout> {
    let ranges = Vec::from_iter(reflection.push_constant_ranges.iter().map(|range| vk::PushConstantRange {
        stage_flags: stage_flags(range.stages),
        offset: range.offset,
        size: range.size,
    }));
    let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets).push_constant_ranges(&ranges);
    Ok(unsafe { device.create_pipeline_layout(&info, None) }?)
}

fn allocate_sets(
    device: &ash::Device,
    reflection: &Reflection,
    layouts: &[vk::DescriptorSetLayout],
) -> Result<Vec<vk::DescriptorSet>> {
    if layouts.is_empty() {
        return Ok(Vec::new());
    }
    let mut sizes = Vec::new();
    for resource in reflection.sets().concat() {
        sizes.push(vk::DescriptorPoolSize {
            ty: descriptor_type(resource)?,
            descriptor_count: resource.count.unwrap_or(1),
        });
    }
    let info = vk::DescriptorPoolCreateInfo::default().max_sets(layouts.len() as u32).pool_sizes(&sizes);
    let pool = unsafe { device.create_descriptor_pool(&info, None) }?;
    let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(layouts);
    Ok(unsafe { device.allocate_descriptor_sets(&info) }?)
}

fn vertex_input(
    reflection: &Reflection,
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
    for (binding, buffer) in (0..).zip(reflection.vertex_buffers()) {
        let input_rate = match buffer.step {
            Step::Vertex => vk::VertexInputRate::VERTEX,
            Step::Instance => vk::VertexInputRate::INSTANCE,
        };
        bindings.push(vk::VertexInputBindingDescription { binding, stride: buffer.stride, input_rate });
        for (offset, attribute) in buffer.attributes {
            let (location, format) = (attribute.location, vertex_format(attribute));
            attributes.push(vk::VertexInputAttributeDescription { location, binding, format, offset });
        }
    }
    (bindings, attributes)
}

/// It draws the front of opaque triangles, with a depth test.
fn graphics_pipeline(
    device: &ash::Device,
    output: &RenderOutput<Vec<u32>>,
    layout: vk::PipelineLayout,
) -> Result<vk::Pipeline> {
    let mut stages = Vec::new();
    for (kind, words) in output.stages() {
        let module = unsafe { device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None) }?;
        let stage = vk::ShaderStageFlags::from_raw(kind.vulkan_flag());
        stages.push(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"));
    }
    let (bindings, attributes) = vertex_input(&output.reflection);
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&bindings)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().cull_mode(vk::CullModeFlags::BACK).line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(SAMPLES);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS);
    let opaque = [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque);
    let dynamic = vk::PipelineDynamicStateCreateInfo::default()
        .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
    let mut formats = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&[COLOUR_FORMAT])
        .depth_attachment_format(DEPTH_FORMAT);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .layout(layout)
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .push_next(&mut formats);
    let made = unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
    stages.iter().for_each(|stage| unsafe { device.destroy_shader_module(stage.module, None) });
    Ok(made.map_err(|(_, error)| error)?[0])
}

fn descriptor_type(resource: &Resource) -> Result<vk::DescriptorType> {
    Ok(match resource.kind {
        ResourceKind::Uniform(_) | ResourceKind::LooseUniforms { .. } => vk::DescriptorType::UNIFORM_BUFFER,
        ResourceKind::Storage { .. } => vk::DescriptorType::STORAGE_BUFFER,
        ResourceKind::Texture { .. } => vk::DescriptorType::SAMPLED_IMAGE,
        ResourceKind::Image { .. } => vk::DescriptorType::STORAGE_IMAGE,
        ResourceKind::Sampler { .. } => vk::DescriptorType::SAMPLER,
        other => bail!("no descriptor type for {other:?}"),
    })
}

fn vertex_format(attribute: &Attribute) -> vk::Format {
    use vk::Format as F;
    let by_lanes = match attribute.scalar {
        Scalar::F32 => [F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32_SFLOAT, F::R32G32B32A32_SFLOAT],
        Scalar::I32 => [F::R32_SINT, F::R32G32_SINT, F::R32G32B32_SINT, F::R32G32B32A32_SINT],
        Scalar::U32 | Scalar::Bool => [F::R32_UINT, F::R32G32_UINT, F::R32G32B32_UINT, F::R32G32B32A32_UINT],
    };
    by_lanes[attribute.lanes as usize - 1]
}

fn stage_flags(stages: Stages) -> vk::ShaderStageFlags {
    vk::ShaderStageFlags::from_raw(stages.vulkan_flags())
}
