//! A pipeline that knows its resources by name.

use super::caught::caught;
use super::layout::{Set, VertexLayout};
use super::{Bindings, ComputeShader, PipelineError, Shader};
use crate::graph::StageKind;
use crate::interface::{BytesError, Layout, Reflection, UniformValues};
use crate::witness::Value;
use core::ops::Range;
use glam::UVec3;

/// A [`Pipeline`] that draws.
pub type RenderPipeline = Pipeline<wgpu::RenderPipeline>;

/// A [`Pipeline`] that computes.
pub type ComputePipeline = Pipeline<wgpu::ComputePipeline>;

/// One of wgpu's pipelines, with the names of its resources, vertex buffers and push constants.
pub struct Pipeline<P> {
    raw: P,
    pub(super) device: wgpu::Device,
    pub(super) reflection: Reflection,
    pub(super) sets: Vec<(Set, wgpu::BindGroupLayout)>,
    pub(super) vertex_layouts: Vec<VertexLayout>,
    pub(super) loose_uniforms: Option<wgpu::Buffer>,
    /// The set of the loose uniforms, if nothing else is in it.
    own_bindings: Bindings,
    /// The bytes between and after the push constants, which wgpu wants set too.
    gaps: Vec<Range<usize>>,
    /// Along each axis of a dispatch.
    max_workgroups: u32,
}

impl ComputeShader {
    /// Makes the pipeline.
    pub fn pipeline(&self, device: &wgpu::Device) -> Result<ComputePipeline, PipelineError> {
        self.check(device)?;
        caught(device, || self.create(device))
    }

    fn create(&self, device: &wgpu::Device) -> Result<ComputePipeline, PipelineError> {
        let raw = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self.name()),
            layout: Some(&self.pipeline_layout(device)),
            module: &self.module(device, StageKind::Compute).expect("a compute shader has a compute stage"),
            entry_point: None,
            // The shader does that itself.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        Pipeline::new(raw, self, device)
    }
}

impl<P> Pipeline<P> {
    pub(super) fn new(raw: P, shader: &Shader<P>, device: &wgpu::Device) -> Result<Self, PipelineError> {
        let reflection = shader.reflection.clone();
        let loose_uniforms = reflection.resource(UniformValues::BLOCK).map(|_| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(UniformValues::BLOCK),
                size: reflection.uniform_values().bytes().len() as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let pushed = reflection.push_constants.iter().map(|it| it.layout);
        let ends = [0].into_iter().chain(pushed.clone().map(|it| it.offset() + it.size()));
        let starts = pushed.map(|it| it.offset()).chain([shader.immediate_size() as usize]);
        let gaps = ends.zip(starts).map(|(end, start)| end..start).filter(|gap| !gap.is_empty()).collect();
        let sets = shader.sets().into_iter().map(|set| (set.clone(), set.create_layout(device))).collect();
        let max_workgroups = device.limits().max_compute_workgroups_per_dimension;
        let (device, vertex_layouts, own_bindings) =
            (device.clone(), shader.vertex_layouts.clone(), Bindings::default());
        let pipeline =
            Self { raw, device, reflection, sets, vertex_layouts, loose_uniforms, own_bindings, gaps, max_workgroups };
        Ok(Self { own_bindings: pipeline.bind_own()?, ..pipeline })
    }

    /// wgpu's pipeline.
    pub fn raw(&self) -> &P {
        &self.raw
    }

    /// The program's inputs, outputs and resources.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// Sets a `#[uniform]` that is taken by value. Those start as zero, and each pipeline has its own.
    ///
    /// As with any write through the queue, all the draws of the next submission see the last value.
    pub fn set_uniform<T: Value>(&self, queue: &wgpu::Queue, name: &str, value: &T) -> Result<(), PipelineError> {
        let unknown = || self.other_call(name).unwrap_or_else(|| BytesError::NoSuchUniform(name.to_owned()).into());
        let layout = self.loose_uniform(name).ok_or_else(unknown)?;
        let bytes = layout.to_bytes(value)?;
        self.loose_uniforms.iter().for_each(|buffer| queue.write_buffer(buffer, layout.offset() as u64, &bytes));
        Ok(())
    }

    fn loose_uniform(&self, name: &str) -> Option<Layout> {
        self.reflection.loose_uniforms.iter().find_map(|&(own, layout)| (own == name).then_some(layout))
    }

    /// The offset and bytes of a push constant, unless only dead code uses it.
    fn pushed<T: Value>(&self, name: &str, value: &T) -> Result<Option<(u32, Vec<u8>)>, PipelineError> {
        let known = self.reflection.push_constants.iter().map(|constant| constant.name);
        match self.reflection.push_constant(name) {
            Some(constant) => Ok(Some((constant.layout.offset() as u32, constant.layout.to_bytes(value)?))),
            None if self.reflection.unused.contains(&name) => Ok(None),
            None => Err(self.other_call(name).unwrap_or_else(|| PipelineError::unknown(name, known))),
        }
    }

    /// The error for a name that one call does not know, if another takes it.
    pub(super) fn other_call(&self, name: &str) -> Option<PipelineError> {
        let calls = [
            ("bind", self.bound_names().any(|own| own == name)),
            ("push", self.reflection.push_constant(name).is_some()),
            ("set_uniform", self.loose_uniform(name).is_some()),
        ];
        let (call, _) = calls.into_iter().find(|&(_, takes_it)| takes_it)?;
        Some(PipelineError::OtherCall { name: name.to_owned(), call })
    }
}

macro_rules! in_pass {
    ($pipeline:ty, $pass:ty, |$own:ident, $in:ident, $bindings:ident| $more:expr) => {
        impl $pipeline {
            /// Sets the pipeline and these bindings. What an earlier call set for this pipeline stays, unless it is replaced.
            ///
            /// The bindings may come from another pipeline. Any part that this one has no name for is left out.
            pub fn set(&self, pass: &mut $pass, bindings: &[&Bindings]) -> Result<(), PipelineError> {
                pass.set_pipeline(&self.raw);
                self.gaps.iter().for_each(|gap| pass.set_immediates(gap.start as u32, &vec![0; gap.len()]));
                for &bindings in [&&self.own_bindings].into_iter().chain(bindings) {
                    self.for_each_group(bindings, |number, group| {
                        pass.set_bind_group(number, &group.raw, &group.offsets(&[])?);
                        Ok(())
                    })?;
                    let ($own, $in, $bindings) = (self, &mut *pass, bindings);
                    $more;
                }
                Ok(())
            }

            /// Chooses a value from each of these [`Uniforms`](super::Uniforms) in `bindings`, after [`Self::set`].
            ///
            /// That chooses the first value, and so does this for any others in the same set.
            pub fn select(
                &self,
                pass: &mut $pass,
                bindings: &Bindings,
                chosen: &[(&str, u32)],
            ) -> Result<(), PipelineError> {
                self.check_selection(bindings, chosen)?;
                self.for_each_group(bindings, |number, group| {
                    if chosen.iter().any(|(name, _)| group.has_list(name)) {
                        pass.set_bind_group(number, &group.raw, &group.offsets(chosen)?);
                    }
                    Ok(())
                })
            }

            /// Sets a `#[push_constant]`, after [`Self::set`].
            pub fn push<T: Value>(&self, pass: &mut $pass, name: &str, value: &T) -> Result<(), PipelineError> {
                self.pushed(name, value)?.into_iter().for_each(|(offset, bytes)| pass.set_immediates(offset, &bytes));
                Ok(())
            }
        }
    };
}

in_pass!(RenderPipeline, wgpu::RenderPass<'_>, |pipeline, pass, bindings| {
    pipeline.for_each_vertex_buffer(bindings, |slot, slice| pass.set_vertex_buffer(slot, slice))?
});
in_pass!(ComputePipeline, wgpu::ComputePass<'_>, |_pipeline, _pass, _bindings| {});

impl ComputePipeline {
    /// Dispatches the fewest workgroups that give at least this many invocations along each axis, after [`Self::set`].
    pub fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        invocations: impl Into<UVec3>,
    ) -> Result<(), PipelineError> {
        let (invocations, size) = (invocations.into(), self.reflection.workgroup_size.unwrap_or([1; 3]));
        let [x, y, z] = [0, 1, 2].map(|axis| invocations[axis].div_ceil(size[axis]));
        let (needed, limit) = (x.max(y).max(z), self.max_workgroups);
        if needed > limit {
            return Err(PipelineError::TooManyWorkgroups { needed, limit });
        }
        pass.dispatch_workgroups(x, y, z);
        Ok(())
    }
}

impl<P: core::fmt::Debug> core::fmt::Debug for Pipeline<P> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.raw.fmt(formatter)
    }
}
