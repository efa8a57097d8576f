//! Buffers and images, and moving their contents to and from the host.

use ash::{Device, vk};

use super::session::Session;
use crate::report::During;
use crate::{Result, Texels, Texture};

/// Speed is no concern here, so every image stays in the layout that allows everything.
pub const IMAGE_LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;
pub const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;

/// A buffer that the host can map.
pub struct Buffer {
    pub handle: vk::Buffer,
    memory: vk::DeviceMemory,
    size: usize,
}

impl Buffer {
    pub fn new(session: &Session, usage: vk::BufferUsageFlags, contents: &[u8]) -> Result<Self> {
        let device = session.device;
        let info = vk::BufferCreateInfo::default().size(contents.len() as u64).usage(usage);
        let handle = session.own(unsafe { device.create_buffer(&info, None) }, Device::destroy_buffer)?;
        let mappable = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let needs = unsafe { device.get_buffer_memory_requirements(handle) };
        let memory = allocate(session, needs, mappable)?;
        unsafe { device.bind_buffer_memory(handle, memory, 0) }.during("vkBindBufferMemory")?;
        let buffer = Self { handle, memory, size: contents.len() };
        buffer.mapped(session, |bytes| bytes.copy_from_slice(contents))?;
        Ok(buffer)
    }

    pub fn read<T: bytemuck::Pod>(&self, session: &Session) -> Result<Vec<T>> {
        // Vulkan aligns a mapping to at least 64 bytes.
        self.mapped(session, |bytes| bytemuck::cast_slice(bytes).to_vec())
    }

    fn mapped<T>(&self, session: &Session, access: impl FnOnce(&mut [u8]) -> T) -> Result<T> {
        let device = session.device;
        let start =
            unsafe { device.map_memory(self.memory, 0, vk::WHOLE_SIZE, Default::default()) }.during("vkMapMemory")?;
        let result = access(unsafe { std::slice::from_raw_parts_mut(start.cast(), self.size) });
        unsafe { device.unmap_memory(self.memory) };
        Ok(result)
    }
}

pub struct Image {
    pub view: vk::ImageView,
    handle: vk::Image,
    aspect: vk::ImageAspectFlags,
    layers: u32,
}

impl Image {
    /// A 2D image with one level, layer and sample, to be changed before it goes to [`Self::new`].
    pub fn describe(
        format: vk::Format,
        extent: vk::Extent2D,
        usage: vk::ImageUsageFlags,
    ) -> vk::ImageCreateInfo<'static> {
        vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage)
    }

    pub fn new(session: &Session, info: vk::ImageCreateInfo) -> Result<Self> {
        let (device, format, levels, layers) = (session.device, info.format, info.mip_levels, info.array_layers);
        let handle = session.own(unsafe { device.create_image(&info, None) }, Device::destroy_image)?;
        let needs = unsafe { device.get_image_memory_requirements(handle) };
        let memory = allocate(session, needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
        unsafe { device.bind_image_memory(handle, memory, 0) }.during("vkBindImageMemory")?;

        let aspect = match format {
            DEPTH_FORMAT => vk::ImageAspectFlags::DEPTH,
            _ => vk::ImageAspectFlags::COLOR,
        };
        let whole = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(levels).layer_count(layers);
        session.barrier(&[vk::ImageMemoryBarrier::default()
            .image(handle)
            .subresource_range(whole)
            .new_layout(IMAGE_LAYOUT)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)]);
        let info = vk::ImageViewCreateInfo::default()
            .image(handle)
            .view_type(if layers > 1 { vk::ImageViewType::TYPE_2D_ARRAY } else { vk::ImageViewType::TYPE_2D })
            .format(format)
            .subresource_range(whole);
        let view = unsafe { device.create_image_view(&info, None) };
        let view = session.own(view, Device::destroy_image_view)?;
        Ok(Self { view, handle, aspect, layers })
    }

    pub fn upload(session: &Session, texture: &Texture) -> Result<Self> {
        let format = match texture.texels {
            Texels::Rgba(_) => vk::Format::R32G32B32A32_SFLOAT,
            Texels::Depth(_) => DEPTH_FORMAT,
        };
        let levels = texture.levels();
        let extent = vk::Extent2D { width: texture.width, height: texture.height };
        let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
        let image = Self::new(session, Self::describe(format, extent, usage).mip_levels(levels.len() as u32))?;
        for level in levels {
            let staging = Buffer::new(session, vk::BufferUsageFlags::TRANSFER_SRC, level.bytes)?;
            let region = image.region(level.index, level.width, level.height);
            unsafe {
                session.device.cmd_copy_buffer_to_image(
                    session.commands,
                    staging.handle,
                    image.handle,
                    IMAGE_LAYOUT,
                    &[region],
                );
            }
        }
        session.barrier(&[]);
        Ok(image)
    }

    /// Records a copy of a colour target to a buffer, which can be read after submission.
    pub fn download(&self, session: &Session, width: u32, height: u32) -> Result<Buffer> {
        let zeros = vec![0; (width * height * self.layers) as usize * size_of::<[u32; 4]>()];
        let buffer = Buffer::new(session, vk::BufferUsageFlags::TRANSFER_DST, &zeros)?;
        session.barrier(&[]);
        unsafe {
            session.device.cmd_copy_image_to_buffer(
                session.commands,
                self.handle,
                IMAGE_LAYOUT,
                buffer.handle,
                &[self.region(0, width, height)],
            );
        }
        Ok(buffer)
    }

    fn region(&self, level: u32, width: u32, height: u32) -> vk::BufferImageCopy {
        let layer =
            vk::ImageSubresourceLayers::default().aspect_mask(self.aspect).mip_level(level).layer_count(self.layers);
        vk::BufferImageCopy::default().image_subresource(layer).image_extent(vk::Extent2D { width, height }.into())
    }
}

fn allocate(
    session: &Session,
    needs: vk::MemoryRequirements,
    flags: vk::MemoryPropertyFlags,
) -> Result<vk::DeviceMemory> {
    let (index, _) = (0..)
        .zip(session.gpu.memory.memory_types_as_slice())
        .find(|(index, it)| needs.memory_type_bits >> index & 1 == 1 && it.property_flags.contains(flags))
        .ok_or_else(|| format!("the device has no suitable {flags:?} memory"))?;
    let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
    session.own(unsafe { session.device.allocate_memory(&info, None) }, Device::free_memory)
}
