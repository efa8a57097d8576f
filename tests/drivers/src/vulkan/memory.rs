//! Buffers, and moving their contents to and from the host.

use ash::{Device, vk};

use super::session::Session;
use crate::Result;
use crate::report::During;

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

pub fn allocate(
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
