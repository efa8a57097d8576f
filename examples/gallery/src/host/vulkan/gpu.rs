//! The device, its memory and its queue.

use anyhow::{Context, Result};
use ash::{khr, vk};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

/// What an example starts with.
#[derive(Clone)]
pub struct Gpu {
    pub device: ash::Device,
    pub(super) entry: &'static ash::Entry,
    pub(super) instance: ash::Instance,
    pub(super) physical: vk::PhysicalDevice,
    pub(super) queue: vk::Queue,
    commands: vk::CommandBuffer,
}

/// A buffer that the host can write to.
pub struct Buffer {
    pub raw: vk::Buffer,
    mapped: *mut [u8],
}

impl Buffer {
    /// The contents. The GPU is idle whenever an example runs.
    pub fn bytes(&mut self) -> &mut [u8] {
        unsafe { &mut *self.mapped }
    }
}

impl Gpu {
    /// Makes a buffer with these contents.
    pub fn buffer(&self, usage: vk::BufferUsageFlags, contents: &[u8]) -> Result<Buffer> {
        let (device, info) = (&self.device, vk::BufferCreateInfo::default().size(contents.len() as u64).usage(usage));
        let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        unsafe {
            let raw = device.create_buffer(&info, None)?;
            let memory = self.allocate(device.get_buffer_memory_requirements(raw), visible)?;
            device.bind_buffer_memory(raw, memory, 0)?;
            let start = device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();
            start.copy_from(contents.as_ptr(), contents.len());
            Ok(Buffer { raw, mapped: std::ptr::slice_from_raw_parts_mut(start, contents.len()) })
        }
    }

    /// Without a window, the surface is null.
    pub(super) fn open(window: Option<&Window>) -> Result<(Self, vk::SurfaceKHR)> {
        let handles = match window {
            Some(window) => Some((window.display_handle()?.as_raw(), window.window_handle()?.as_raw())),
            None => None,
        };
        let extensions = handles.map(|(display, _)| ash_window::enumerate_required_extensions(display)).transpose()?;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        unsafe {
            // Dropping it would unload the code that the driver's threads are running.
            let entry = &*Box::leak(Box::new(ash::Entry::load()?));
            let instance = entry.create_instance(&info.enabled_extension_names(extensions.unwrap_or(&[])), None)?;
            let surface = handles.map(|(display, it)| ash_window::create_surface(entry, &instance, display, it, None));
            let (surface, surfaces) = (surface.transpose()?, khr::surface::Instance::new(entry, &instance));

            let suitable = instance.enumerate_physical_devices()?.into_iter().find_map(|physical| {
                let families = instance.get_physical_device_queue_family_properties(physical);
                let family = families.iter().position(|it| it.queue_flags.contains(vk::QueueFlags::GRAPHICS))? as u32;
                let presents = |it| surfaces.get_physical_device_surface_support(physical, family, it) == Ok(true);
                let version = instance.get_physical_device_properties(physical).api_version;
                (version >= vk::API_VERSION_1_3 && surface.is_none_or(presents)).then_some((physical, family))
            });
            let (physical, family) = suitable.context("no device can draw with Vulkan 1.3")?;

            let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
            let extensions = Vec::from_iter(surface.map(|_| khr::swapchain::NAME.as_ptr()));
            let mut features = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
            let device = instance.create_device(physical, &info.push_next(&mut features), None)?;

            let info = vk::CommandPoolCreateInfo::default().flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
            let pool = device.create_command_pool(&info.queue_family_index(family), None)?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let (commands, queue) = (device.allocate_command_buffers(&info)?[0], device.get_device_queue(family, 0));
            Ok((Self { device, entry, instance, physical, queue, commands }, surface.unwrap_or_default()))
        }
    }

    pub(super) fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let memory = unsafe { self.instance.get_physical_device_memory_properties(self.physical) };
        let (index, _) = (0..)
            .zip(memory.memory_types_as_slice())
            .find(|(index, it)| needs.memory_type_bits >> index & 1 == 1 && it.property_flags.contains(flags))
            .context("no type of memory fits")?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        Ok(unsafe { self.device.allocate_memory(&info, None) }?)
    }

    /// Records commands, runs them and waits.
    pub(super) fn submit(&self, record: impl FnOnce(vk::CommandBuffer) -> Result<()>) -> Result<()> {
        let Self { device, queue, commands, .. } = self;
        unsafe {
            device.begin_command_buffer(*commands, &Default::default())?;
            record(*commands)?;
            device.end_command_buffer(*commands)?;
            device.queue_submit(
                *queue,
                &[vk::SubmitInfo::default().command_buffers(&[*commands])],
                vk::Fence::null(),
            )?;
            Ok(device.queue_wait_idle(*queue)?)
        }
    }

    /// Inside [`Self::submit`], waits for all earlier commands and changes an image's layout.
    pub(super) fn transition(&self, image: vk::Image, aspect: vk::ImageAspectFlags, [from, to]: [vk::ImageLayout; 2]) {
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(whole(aspect))
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)
            .old_layout(from)
            .new_layout(to);
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        unsafe { self.device.cmd_pipeline_barrier(self.commands, all, all, Default::default(), &[], &[], &[barrier]) };
    }
}

pub(super) fn whole(aspect: vk::ImageAspectFlags) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1)
}
