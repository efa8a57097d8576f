//! Buffers that know their type and packing.

use super::PipelineError;
use super::caught::caught;
use crate::graph::Type;
use crate::interface::{Layout, Packing};
use crate::witness::Value;
use core::marker::PhantomData;
use wgpu::BufferUsages as Usages;

/// A [`wgpu::Buffer`] that holds a `T` as a shader expects it. Binding it as another type or packing is an error.
///
/// The functions that make one panic where [`Self::try_new`] gives an error.
pub struct Buffer<T: ?Sized> {
    raw: wgpu::Buffer,
    packing: Packing,
    contents: PhantomData<fn(&T)>,
}

impl<T: Value + ?Sized> Buffer<T> {
    /// For a `#[uniform]` that is taken by reference.
    #[track_caller]
    pub fn uniform(device: &wgpu::Device, value: &T) -> Self {
        Self::new(device, value, Packing::Std140, Usages::UNIFORM)
    }

    /// For a `#[storage]` parameter. One that holds a slice can also be a vertex buffer.
    #[track_caller]
    pub fn storage(device: &wgpu::Device, value: &T) -> Self {
        Self::new(device, value, Packing::Std430, Usages::STORAGE | Usages::VERTEX)
    }

    /// For any other use. It can always be copied from and to.
    #[track_caller]
    pub fn new(device: &wgpu::Device, value: &T, packing: Packing, usage: Usages) -> Self {
        match Self::try_new(device, value, packing, usage) {
            Ok(buffer) => buffer,
            Err(error) => panic!("{error}"),
        }
    }

    /// As [`Self::new`]. It is an error if the device has no room or refuses the usage, or if the packing is std140 and
    /// an `#[offset(..)]` fits only std430.
    pub fn try_new(device: &wgpu::Device, value: &T, packing: Packing, usage: Usages) -> Result<Self, PipelineError> {
        let mut bytes = Layout::of::<T>(packing).to_bytes(value)?;
        // wgpu counts the padding after a last `Vec3` as part of a buffer's type.
        if !matches!(T::SHADER_TYPE, Type::Slice(_) | Type::Array(..)) && T::SHADER_TYPE.tail().is_none() {
            bytes.resize(bytes.len().next_multiple_of(16), 0);
        }
        Ok(Self { raw: create::<T>(device, &bytes, usage)?, packing, contents: PhantomData })
    }

    /// Replaces the value before the next submission. A shorter slice replaces the first elements, and a longer one is an error.
    pub fn write(&self, queue: &wgpu::Queue, value: &T) -> Result<(), PipelineError> {
        write::<T>(queue, &self.raw, &self.layout().to_bytes(value)?)
    }

    /// Where the parts of the value lie.
    pub fn layout(&self) -> Layout {
        Layout::of::<T>(self.packing)
    }
}

impl<T: Value> Buffer<[T]> {
    /// For a vertex stage's parameter of the type `T`, with or without `#[instance]`.
    #[track_caller]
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
    #[track_caller]
    pub fn indices(device: &wgpu::Device, indices: &[u32]) -> Self {
        Self::new(device, indices, Packing::Std430, Usages::INDEX)
    }

    /// Makes this the pass's index buffer, and draws all of it for each of these instances.
    pub fn draw_indexed(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        instances: core::ops::Range<u32>,
    ) -> Result<(), PipelineError> {
        if !self.raw.usage().contains(Usages::INDEX) || self.packing != Packing::Std430 {
            return Err(PipelineError::NotIndices);
        }
        if !self.is_empty() {
            pass.set_index_buffer(self.raw.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.len(), 0, instances);
        }
        Ok(())
    }
}

/// A buffer with these bytes of a `T`, which can also be copied from and to.
pub(super) fn create<T: ?Sized>(
    device: &wgpu::Device,
    bytes: &[u8],
    usage: Usages,
) -> Result<wgpu::Buffer, PipelineError> {
    let descriptor = wgpu::BufferDescriptor {
        label: Some(core::any::type_name::<T>()),
        size: bytes.len() as u64,
        usage: usage | Usages::COPY_SRC | Usages::COPY_DST,
        mapped_at_creation: !bytes.is_empty(),
    };
    let raw = caught(device, || Ok(device.create_buffer(&descriptor)))?;
    if !bytes.is_empty() {
        raw.get_mapped_range_mut(..).map_err(|error| PipelineError::Refused(error.to_string()))?.copy_from_slice(bytes);
        raw.unmap();
    }
    Ok(raw)
}

/// Puts these bytes of a `T` at the buffer's start.
pub(super) fn write<T: ?Sized>(queue: &wgpu::Queue, buffer: &wgpu::Buffer, bytes: &[u8]) -> Result<(), PipelineError> {
    let (needed, size) = (bytes.len() as u64, buffer.size());
    if needed > size {
        return Err(PipelineError::TooLong { ty: core::any::type_name::<T>(), needed, size });
    }
    queue.write_buffer(buffer, 0, bytes);
    Ok(())
}

/// A browser cannot wait for the GPU.
#[cfg(not(target_family = "wasm"))]
mod read {
    use super::{Buffer, PipelineError, Usages, Value, caught};
    use crate::FromBytes;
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
            let copy = caught(device, || {
                let copy = device.create_buffer(&wgpu::BufferDescriptor {
                    label: None,
                    size,
                    usage,
                    mapped_at_creation: false,
                });
                let mut encoder = device.create_command_encoder(&Default::default());
                encoder.copy_buffer_to_buffer(&self.raw, 0, &copy, 0, size);
                queue.submit([encoder.finish()]);
                Ok(copy)
            })?;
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
