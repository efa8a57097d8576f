//! Buffers that know their type and packing.

use crate::interface::{Layout, Packing, to_bytes};
use crate::witness::Value;
use core::marker::PhantomData;
use wgpu::BufferUsages as Usages;
use wgpu::util::DeviceExt;

/// A [`wgpu::Buffer`] that holds a `T` as a shader expects it. Binding it as another type or packing is an error.
///
/// Like [`to_bytes`], its functions panic for a uniform whose `#[offset(..)]` fits only std430.
pub struct Buffer<T: ?Sized> {
    raw: wgpu::Buffer,
    packing: Packing,
    contents: PhantomData<fn(&T)>,
}

impl<T: Value + ?Sized> Buffer<T> {
    /// For a `#[uniform]` that is taken by reference.
    pub fn uniform(device: &wgpu::Device, value: &T) -> Self {
        Self::new(device, value, Packing::Std140, Usages::UNIFORM)
    }

    /// For a `#[storage]` parameter. One that holds a slice can also be a vertex buffer.
    pub fn storage(device: &wgpu::Device, value: &T) -> Self {
        Self::new(device, value, Packing::Std430, Usages::STORAGE | Usages::VERTEX)
    }

    /// For any other use. It can always be copied from and to.
    pub fn new(device: &wgpu::Device, value: &T, packing: Packing, usage: Usages) -> Self {
        let mut contents = to_bytes(value, packing);
        // wgpu counts the padding after a last `Vec3` as part of a buffer's type.
        if !matches!(T::TYPE, crate::graph::Type::Slice(_) | crate::graph::Type::Array(..)) && T::TYPE.tail().is_none()
        {
            contents.resize(contents.len().next_multiple_of(16), 0);
        }
        let (label, usage) = (Some(core::any::type_name::<T>()), usage | Usages::COPY_SRC | Usages::COPY_DST);
        let raw = device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents: &contents, usage });
        Self { raw, packing, contents: PhantomData }
    }

    /// Replaces the value before the next submission. A shorter slice replaces the first elements; a longer one needs a new buffer.
    pub fn write(&self, queue: &wgpu::Queue, value: &T) {
        queue.write_buffer(&self.raw, 0, &to_bytes(value, self.packing));
    }

    /// Where the parts of the value lie.
    pub fn layout(&self) -> Layout {
        Layout::of::<T>(self.packing)
    }
}

impl<T: Value> Buffer<[T]> {
    /// For a vertex stage's parameter of the type `T`, with or without `#[instance]`.
    pub fn vertices(device: &wgpu::Device, elements: &[T]) -> Self {
        Self::new(device, elements, Packing::Std430, Usages::VERTEX)
    }

    /// The number of elements, as a draw or dispatch takes it.
    pub fn len(&self) -> u32 {
        self.raw.size().checked_div(self.layout().stride() as u64).unwrap_or(0) as u32
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl Buffer<[u32]> {
    /// For [`Self::draw_indexed`], or for [`wgpu::RenderPass::set_index_buffer`] with [`wgpu::IndexFormat::Uint32`].
    pub fn indices(device: &wgpu::Device, indices: &[u32]) -> Self {
        Self::new(device, indices, Packing::Std430, Usages::INDEX)
    }

    /// Makes this the pass's index buffer, and draws all of it for each of these instances.
    pub fn draw_indexed(&self, pass: &mut wgpu::RenderPass<'_>, instances: core::ops::Range<u32>) {
        if !self.is_empty() {
            pass.set_index_buffer(self.raw.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.len(), 0, instances);
        }
    }
}

/// A browser cannot wait for the GPU.
#[cfg(not(target_family = "wasm"))]
mod read {
    use super::{Buffer, Usages, Value};
    use crate::FromBytes;
    use crate::integration::wgpu::PipelineError;
    use crate::interface::{from_bytes, vec_from_bytes};

    impl<T: Value + FromBytes> Buffer<T> {
        /// Waits for all that has been submitted, and gives the value.
        pub fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<T, PipelineError> {
            Ok(from_bytes(&self.read_bytes(device, queue)?, self.packing)?)
        }
    }

    impl<T: Value + FromBytes> Buffer<[T]> {
        /// Waits for all that has been submitted, and gives the elements.
        pub fn read_vec(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Vec<T>, PipelineError> {
            Ok(vec_from_bytes(&self.read_bytes(device, queue)?, self.packing)?)
        }
    }

    impl<T: ?Sized> Buffer<T> {
        /// Waits for all that has been submitted, and gives the bytes.
        pub fn read_bytes(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Vec<u8>, PipelineError> {
            let (size, usage) = (self.raw.size(), Usages::MAP_READ | Usages::COPY_DST);
            if size == 0 {
                return Ok(Vec::new());
            }
            let copy =
                device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(&self.raw, 0, &copy, 0, size);
            queue.submit([encoder.finish()]);
            // Another thread's poll may be the one that runs the callback.
            let (sender, mapped) = std::sync::mpsc::channel();
            copy.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
            let wait = || -> Result<_, Box<dyn core::error::Error>> {
                device.poll(wgpu::PollType::wait_indefinitely())?;
                mapped.recv()??;
                Ok(copy.get_mapped_range(..)?.to_vec())
            };
            wait().map_err(|error| PipelineError::Read(error.to_string()))
        }
    }
}

impl<T: ?Sized> core::ops::Deref for Buffer<T> {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.raw
    }
}

impl<T: ?Sized> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), ..*self }
    }
}

impl<T: ?Sized> core::fmt::Debug for Buffer<T> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("Buffer").field(&core::any::type_name::<T>()).field(&self.raw).finish()
    }
}
