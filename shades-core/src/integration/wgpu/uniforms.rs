//! One buffer with a uniform's value for each draw.

use super::PipelineError;
use super::buffer::{create, write};
use crate::interface::{Layout, Packing};
use crate::witness::Value;
use core::marker::PhantomData;

/// Many values for one `#[uniform]`, of which [`select`](super::RenderPipeline::select) chooses one for each draw or
/// dispatch. Name the uniform in [`Shader::dynamic_offset`](super::Shader::dynamic_offset) first.
pub struct Uniforms<T> {
    pub(super) raw: wgpu::Buffer,
    /// The bytes from one value to the next.
    pub(super) stride: u32,
    values: PhantomData<fn(&T)>,
}

impl<T: Value> Uniforms<T> {
    /// Spaces the values as the device requires, which is usually 256 bytes apart.
    pub fn new(device: &wgpu::Device, values: &[T]) -> Result<Self, PipelineError> {
        let size = Layout::of::<T>(Packing::Std140).size().max(1);
        let stride = size.next_multiple_of(device.limits().min_uniform_buffer_offset_alignment as usize) as u32;
        let raw = create::<[T]>(device, &spaced(values, stride)?, wgpu::BufferUsages::UNIFORM)?;
        Ok(Self { raw, stride, values: PhantomData })
    }

    /// Replaces the first values before the next submission. It cannot add more.
    pub fn write(&self, queue: &wgpu::Queue, values: &[T]) -> Result<(), PipelineError> {
        write::<[T]>(queue, &self.raw, &spaced(values, self.stride)?)
    }

    /// The number of values.
    pub fn len(&self) -> u32 {
        (self.raw.size() / u64::from(self.stride)) as u32
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

fn spaced<T: Value>(values: &[T], stride: u32) -> Result<Vec<u8>, PipelineError> {
    let mut bytes = vec![0; values.len() * stride as usize];
    let layout = Layout::of::<T>(Packing::Std140);
    bytes.chunks_mut(stride as usize).zip(values).try_for_each(|(room, value)| layout.write(room, value))?;
    Ok(bytes)
}

impl<T> Clone for Uniforms<T> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), ..*self }
    }
}

impl<T> core::fmt::Debug for Uniforms<T> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("Uniforms").field(&core::any::type_name::<T>()).field(&self.raw).finish()
    }
}
