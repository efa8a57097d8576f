//! Turns a job's resources into descriptor sets.

use ash::{Device, vk};

use super::constants::Constants;
use super::draw::draw_samples;
use super::image::{IMAGE_LAYOUT, Image};
use super::memory::Buffer;
use super::session::Session;
use crate::report::During;
use crate::{Compare, Data, Filter, Resource, Result, Sampler, Shape, Texture, Wrap};

pub struct Bindings {
    pub layout: vk::PipelineLayout,
    pub constants: Constants,
    storage: Vec<Storage>,
}

/// What is read back after a job.
enum Storage {
    Buffer(Buffer),
    Image(Image),
}

impl Bindings {
    /// Uploads the resources and records their binding.
    pub fn bind(session: &Session, point: vk::PipelineBindPoint, resources: &[Resource]) -> Result<Self> {
        let (device, constants) = (session.device, Constants::among(resources)?);
        let resources = &Vec::from_iter(resources.iter().filter(|it| !matches!(it.data, Data::Constant(_))).cloned());
        let last_set = resources.iter().map(|resource| resource.slot.set).max().unwrap_or(0);
        let set_layouts: Vec<_> =
            (0..=last_set).map(|set| set_layout(session, resources, set)).collect::<Result<_>>()?;
        let info =
            vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&constants.ranges);
        let layout = unsafe { device.create_pipeline_layout(&info, None) };
        let layout = session.own(layout, Device::destroy_pipeline_layout)?;
        constants.push(session, layout);

        let mut bindings = Self { layout, constants, storage: Vec::new() };
        if resources.is_empty() {
            return Ok(bindings);
        }
        let sets = allocate_sets(session, resources, &set_layouts)?;
        for resource in resources {
            bindings.write(session, sets[resource.slot.set as usize], resource)?;
        }
        unsafe { device.cmd_bind_descriptor_sets(session.commands, point, layout, 0, &sets, &[]) };
        Ok(bindings)
    }

    pub fn read_storage(&self, session: &Session) -> Result<Vec<Vec<u8>>> {
        let read = |storage: &Storage| match storage {
            Storage::Buffer(buffer) => buffer.read(session),
            Storage::Image(image) => {
                let later = Session::begin(session.gpu)?;
                let buffer = image.download(&later)?;
                later.submit().and_then(|()| buffer.read(&later))
            }
        };
        self.storage.iter().map(read).collect()
    }

    fn write(&mut self, session: &Session, set: vk::DescriptorSet, resource: &Resource) -> Result<()> {
        let mut buffer_info = vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE);
        let mut image_info = vk::DescriptorImageInfo::default().image_layout(IMAGE_LAYOUT);
        match &resource.data {
            Data::Uniform(bytes) => {
                let usage = vk::BufferUsageFlags::UNIFORM_BUFFER;
                buffer_info.buffer = Buffer::new(session, usage, bytes)?.handle;
            }
            Data::Storage(bytes) => {
                let buffer = Buffer::new(session, vk::BufferUsageFlags::STORAGE_BUFFER, bytes)?;
                buffer_info.buffer = buffer.handle;
                self.storage.push(Storage::Buffer(buffer));
            }
            Data::Texture(texture) => image_info.image_view = sampled_view(session, texture)?,
            Data::Image(texture) => {
                let usage = vk::ImageUsageFlags::STORAGE | vk::ImageUsageFlags::TRANSFER_SRC;
                let image = Image::upload(session, texture, usage)?;
                image_info.image_view = image.view;
                self.storage.push(Storage::Image(image));
            }
            Data::Constant(_) => unreachable!("a constant has no descriptor"),
            Data::Sampler(sampler) => image_info.sampler = create_sampler(session, sampler)?,
            Data::Combined(texture, sampler) => {
                image_info.image_view = sampled_view(session, texture)?;
                image_info.sampler = create_sampler(session, sampler)?;
            }
        }
        // Vulkan reads whichever of the two infos the descriptor type calls for.
        let write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(resource.slot.binding)
            .dst_array_element(resource.element)
            .descriptor_type(descriptor_type(resource))
            .buffer_info(std::slice::from_ref(&buffer_info))
            .image_info(std::slice::from_ref(&image_info));
        unsafe { session.device.update_descriptor_sets(&[write], &[]) };
        Ok(())
    }
}

fn sampled_view(session: &Session, texture: &Texture) -> Result<vk::ImageView> {
    let image = match texture.shape {
        Shape::D2Multisampled => draw_samples(session, texture),
        _ => Image::upload(session, texture, vk::ImageUsageFlags::SAMPLED),
    };
    Ok(image?.view)
}

fn descriptor_type(resource: &Resource) -> vk::DescriptorType {
    match resource.data {
        Data::Uniform(_) => vk::DescriptorType::UNIFORM_BUFFER,
        Data::Storage(_) => vk::DescriptorType::STORAGE_BUFFER,
        Data::Texture(_) => vk::DescriptorType::SAMPLED_IMAGE,
        Data::Image(_) => vk::DescriptorType::STORAGE_IMAGE,
        Data::Sampler(_) => vk::DescriptorType::SAMPLER,
        Data::Combined(..) => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
        Data::Constant(_) => unreachable!("a constant has no descriptor"),
    }
}

fn set_layout(session: &Session, resources: &[Resource], set: u32) -> Result<vk::DescriptorSetLayout> {
    let binding = |resource: &Resource| {
        let later = resources.iter().filter(|it| it.slot == resource.slot && it.element > 0);
        vk::DescriptorSetLayoutBinding::default()
            .binding(resource.slot.binding)
            .descriptor_type(descriptor_type(resource))
            .descriptor_count(1 + later.count() as u32)
            .stage_flags(vk::ShaderStageFlags::ALL)
    };
    let bindings: Vec<_> = resources.iter().filter(|it| it.slot.set == set && it.element == 0).map(binding).collect();
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    let layout = unsafe { session.device.create_descriptor_set_layout(&info, None) };
    session.own(layout, Device::destroy_descriptor_set_layout)
}

fn allocate_sets(
    session: &Session,
    resources: &[Resource],
    layouts: &[vk::DescriptorSetLayout],
) -> Result<Vec<vk::DescriptorSet>> {
    let size = |resource| vk::DescriptorPoolSize { ty: descriptor_type(resource), descriptor_count: 1 };
    let sizes: Vec<_> = resources.iter().map(size).collect();
    let info = vk::DescriptorPoolCreateInfo::default().max_sets(layouts.len() as u32).pool_sizes(&sizes);
    let pool = unsafe { session.device.create_descriptor_pool(&info, None) };
    let pool = session.own(pool, Device::destroy_descriptor_pool)?;
    let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(layouts);
    unsafe { session.device.allocate_descriptor_sets(&info) }.during("vkAllocateDescriptorSets")
}

fn create_sampler(session: &Session, sampler: &Sampler) -> Result<vk::Sampler> {
    let (filter, between_levels) = match sampler.filter {
        Filter::Nearest => (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST),
        Filter::Linear => (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR),
    };
    let wrap = match sampler.wrap {
        Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
        Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
    };
    let is_greater = sampler.compare == Some(Compare::Greater);
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(between_levels)
        .address_mode_u(wrap)
        .address_mode_v(wrap)
        .address_mode_w(wrap)
        .compare_enable(sampler.compare.is_some())
        .compare_op(if is_greater { vk::CompareOp::GREATER } else { vk::CompareOp::LESS_OR_EQUAL })
        .max_lod(vk::LOD_CLAMP_NONE);
    session.own(unsafe { session.device.create_sampler(&info, None) }, Device::destroy_sampler)
}
