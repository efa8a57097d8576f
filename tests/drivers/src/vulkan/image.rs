//! Images, and moving their contents to and from the host.

use ash::{Device, vk};

use super::memory::{Buffer, allocate};
use super::session::Session;
use crate::report::During;
use crate::{Format, Result, Shape, Texture};

/// Speed is no concern here, so every image stays in the layout that allows everything.
pub const IMAGE_LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

pub struct Image {
    pub view: vk::ImageView,
    handle: vk::Image,
    shape: Shape,
    size: [u32; 3],
    format: Format,
}

fn aspect(format: Format) -> vk::ImageAspectFlags {
    if format == Format::DEPTH { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
}

/// A size as Vulkan has it: the extent, the layers and the samples.
fn measure(shape: Shape, [width, height, slices]: [u32; 3]) -> (vk::Extent3D, u32, u32) {
    let (depth, layers, samples) = match shape {
        Shape::D3 => (slices, 1, 1),
        Shape::D2Multisampled => (1, 1, slices),
        _ => (1, slices, 1),
    };
    (vk::Extent3D { width, height, depth }, layers, samples)
}

impl Image {
    /// `size` is a [`Texture::size`].
    pub fn new(
        session: &Session,
        shape: Shape,
        size: [u32; 3],
        format: Format,
        levels: u32,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let (device, (extent, layers, samples)) = (session.device, measure(shape, size));
        let is_cube = matches!(shape, Shape::Cube | Shape::CubeArray);
        let info = vk::ImageCreateInfo::default()
            .flags(if is_cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { vk::ImageCreateFlags::empty() })
            .image_type(if shape == Shape::D3 { vk::ImageType::TYPE_3D } else { vk::ImageType::TYPE_2D })
            .format(format.vulkan)
            .extent(extent)
            .mip_levels(levels)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::from_raw(samples))
            .usage(usage);
        let handle = session.own(unsafe { device.create_image(&info, None) }, Device::destroy_image)?;
        let needs = unsafe { device.get_image_memory_requirements(handle) };
        let memory = allocate(session, needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
        unsafe { device.bind_image_memory(handle, memory, 0) }.during("vkBindImageMemory")?;

        let whole =
            vk::ImageSubresourceRange::default().aspect_mask(aspect(format)).level_count(levels).layer_count(layers);
        session.barrier(&[vk::ImageMemoryBarrier::default()
            .image(handle)
            .subresource_range(whole)
            .new_layout(IMAGE_LAYOUT)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)]);
        let view_type = match shape {
            Shape::D2 | Shape::D2Multisampled => vk::ImageViewType::TYPE_2D,
            Shape::D2Array => vk::ImageViewType::TYPE_2D_ARRAY,
            Shape::D3 => vk::ImageViewType::TYPE_3D,
            Shape::Cube => vk::ImageViewType::CUBE,
            Shape::CubeArray => vk::ImageViewType::CUBE_ARRAY,
        };
        let info = vk::ImageViewCreateInfo::default()
            .image(handle)
            .view_type(view_type)
            .format(format.vulkan)
            .subresource_range(whole);
        let view = session.own(unsafe { device.create_image_view(&info, None) }, Device::destroy_image_view)?;
        Ok(Self { view, handle, shape, size, format })
    }

    pub fn upload(session: &Session, texture: &Texture, usage: vk::ImageUsageFlags) -> Result<Self> {
        let (levels, usage) = (texture.levels.len() as u32, usage | vk::ImageUsageFlags::TRANSFER_DST);
        let image = Self::new(session, texture.shape, texture.size, texture.format, levels, usage)?;
        for level in texture.each_level() {
            let staging = Buffer::new(session, vk::BufferUsageFlags::TRANSFER_SRC, level.bytes)?.handle;
            let regions = [image.region(level.index, level.size)];
            unsafe {
                session.device.cmd_copy_buffer_to_image(
                    session.commands,
                    staging,
                    image.handle,
                    IMAGE_LAYOUT,
                    &regions,
                );
            }
        }
        session.barrier(&[]);
        Ok(image)
    }

    /// Records a copy of level 0 to a buffer, which can be read after submission.
    pub fn download(&self, session: &Session) -> Result<Buffer> {
        let zeros = vec![0; self.size.iter().product::<u32>() as usize * self.format.size];
        let buffer = Buffer::new(session, vk::BufferUsageFlags::TRANSFER_DST, &zeros)?;
        session.barrier(&[]);
        let regions = [self.region(0, self.size)];
        unsafe {
            session.device.cmd_copy_image_to_buffer(
                session.commands,
                self.handle,
                IMAGE_LAYOUT,
                buffer.handle,
                &regions,
            );
        }
        Ok(buffer)
    }

    fn region(&self, level: u32, size: [u32; 3]) -> vk::BufferImageCopy {
        let (extent, layers, _) = measure(self.shape, size);
        let layers =
            vk::ImageSubresourceLayers::default().aspect_mask(aspect(self.format)).mip_level(level).layer_count(layers);
        vk::BufferImageCopy::default().image_subresource(layers).image_extent(extent)
    }
}
