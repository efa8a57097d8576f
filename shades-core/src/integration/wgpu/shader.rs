//! A program that is ready for any device.

use super::PipelineError;
use super::layout::{self, Choices, Set, VertexLayout};
use crate::error::Error;
use crate::graph::{Entry, EntryParam, StageKind};
use crate::integration::naga::read::{Origin, Stage, read};
use crate::integration::naga::wgsl;
use crate::interface::{Reflection, Resolver, ResourceKind};
use crate::options::Options;
use crate::program::{ComputeOutput, ComputeProgram, RenderOutput, RenderProgram, VertexStage};
use core::marker::PhantomData;
use std::borrow::Cow;

/// A [`Shader`] that draws.
pub type RenderShader = Shader<wgpu::RenderPipeline>;

/// A [`Shader`] that computes.
pub type ComputeShader = Shader<wgpu::ComputePipeline>;

/// A program in the form that wgpu takes, from which to make any number of pipelines of the kind `P`.
pub struct Shader<P> {
    pub(super) stages: Vec<Stage>,
    pub(super) reflection: Reflection,
    pub(super) vertex_layouts: Vec<VertexLayout>,
    choices: Choices,
    /// The text of each stage, if wgpu is to get that.
    wgsl: Option<Vec<String>>,
    kind: PhantomData<fn() -> P>,
}

macro_rules! shaders {
    ($($(#[$doc:meta])* [$($generics:tt)*] $ty:ty, |$own:ident| $entries:expr, $shader:ident;)*) => {$(
        impl<$($generics)*> $ty {
            $(#[$doc])*
            pub fn wgpu(&self) -> Result<$shader, Error> {
                self.wgpu_with(Options::default(), None)
            }

            /// As [`Self::wgpu`], with options and perhaps a [`Resolver`].
            ///
            /// A `#[spec_constant]` that is given no value has its default.
            pub fn wgpu_with(&$own, options: Options<()>, resolver: Option<&mut dyn Resolver>) -> Result<$shader, Error> {
                let entries: &[&Entry] = $entries;
                let (stages, reflection) = read(entries, options, resolver)?;
                Shader::new(stages, reflection, entries[0].params)
            }
        }
    )*};
}

shaders! {
    /// Prepares the program for wgpu. Its positions are in wgpu's clip space: `y` points up, and depth runs from 0 to `w`.
    [] RenderProgram, |self| self.0.entries(), RenderShader;
    /// Prepares the stage for wgpu on its own, for pipelines that write only depth.
    [V] VertexStage<V, true>, |self| &[self.entry()], RenderShader;
    /// Prepares the program for wgpu.
    [] ComputeProgram, |self| self.0.entries(), ComputeShader;
}

impl RenderOutput<Vec<u32>> {
    /// Prepares output for wgpu that was emitted earlier, with [`Options::for_wgpu`]. This links in no emitter.
    #[track_caller]
    pub fn wgpu(&self) -> Result<RenderShader, Error> {
        Shader::from_words(self.stages(), &self.reflection)
    }
}

impl ComputeOutput<Vec<u32>> {
    /// Prepares output for wgpu that was emitted earlier, with [`Options::for_wgpu`]. This links in no emitter.
    #[track_caller]
    pub fn wgpu(&self) -> Result<ComputeShader, Error> {
        Shader::from_words([(StageKind::Compute, &self.compute)].into_iter(), &self.reflection)
    }
}

impl<P> Shader<P> {
    #[track_caller]
    fn from_words<'a>(
        stages: impl Iterator<Item = (StageKind, &'a Vec<u32>)>,
        reflection: &Reflection,
    ) -> Result<Self, Error> {
        let caller = core::panic::Location::caller();
        let origin = Origin { name: caller.file(), file: caller.file(), line: caller.line() };
        let stages = stages.map(|(kind, words)| Stage::read(kind, origin, words));
        Self::new(stages.collect::<Result<_, _>>()?, reflection.clone(), &[])
    }

    /// `params` are those of the first stage, if they are known.
    fn new(stages: Vec<Stage>, reflection: Reflection, params: &[EntryParam]) -> Result<Self, Error> {
        let vertex_layouts = layout::vertex_layouts(&reflection, params);
        let shader =
            Self { stages, reflection, vertex_layouts, choices: Choices::default(), wgsl: None, kind: PhantomData };
        if cfg!(target_family = "wasm") { shader.through_wgsl() } else { Ok(shader) }
    }

    /// Hands wgpu the stages as WGSL text, as is always done in a browser, and not as naga's modules.
    pub fn through_wgsl(self) -> Result<Self, Error> {
        let left_out = if cfg!(target_family = "wasm") { "" } else { wgsl::ENABLE_SUBGROUPS };
        let text = |stage| Ok(wgsl::write(stage, &self.reflection)?.text.trim_start_matches(left_out).to_owned());
        let texts = self.stages.iter().map(text);
        Ok(Self { wgsl: Some(texts.collect::<Result<_, Error>>()?), ..self })
    }

    /// Lets a texture have a format that cannot be filtered, such as `Rgba32Float`. The samplers that it is used with,
    /// and a sampler that is named here, must then not filter.
    ///
    /// A texture that the code only loads from needs this only if it is in a bind group.
    pub fn unfilterable(mut self, name: &str) -> Result<Self, PipelineError> {
        let name =
            self.declared(name, |kind| matches!(kind, ResourceKind::Texture { .. } | ResourceKind::Sampler { .. }))?;
        self.choices.unfilterable.push(name);
        Ok(self)
    }

    /// Lets a `#[uniform]` reference be bound to [`Uniforms`](super::Uniforms), so that each draw can have another value.
    pub fn dynamic_offset(mut self, name: &str) -> Result<Self, PipelineError> {
        let name = self.declared(name, |kind| matches!(kind, ResourceKind::Uniform(_)))?;
        self.choices.dynamic.push(name);
        Ok(self)
    }

    /// The name, if it is that of a resource of the right kind or of one that no live code uses.
    fn declared(&self, name: &str, is_right: fn(ResourceKind) -> bool) -> Result<&'static str, PipelineError> {
        let right = || self.reflection.layout_entries().filter(|(it, _)| is_right(it.kind)).map(|(it, _)| it.name);
        let is_unused = |own: &&str| self.reflection.layout_entries().all(|(it, _)| it.name != *own);
        let unused = self.reflection.unused.iter().copied().filter(is_unused);
        right().chain(unused).find(|&own| own == name).ok_or_else(|| PipelineError::unknown(name, right()))
    }

    /// The program's inputs, outputs and resources.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// The module of one of the program's stages. Its only entry point is `main`.
    pub fn module(&self, device: &wgpu::Device, stage: StageKind) -> Option<wgpu::ShaderModule> {
        let position = self.stages.iter().position(|own| own.kind == stage)?;
        let source = match &self.wgsl {
            Some(texts) => wgpu::ShaderSource::Wgsl(Cow::Borrowed(&texts[position])),
            None => wgpu::ShaderSource::Naga(Cow::Owned(self.stages[position].module.clone())),
        };
        let label = Some(self.stages[position].origin.name);
        Some(device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }))
    }

    /// The layout of each set, by its number. `None` stands for a number that the program leaves out.
    pub fn bind_group_layouts(&self, device: &wgpu::Device) -> Vec<Option<wgpu::BindGroupLayout>> {
        let mut layouts = Vec::new();
        for set in self.sets() {
            layouts.resize(set.number as usize, None);
            layouts.push(Some(set.create_layout(device)));
        }
        layouts
    }

    /// The layout of all the sets and push constants.
    pub fn pipeline_layout(&self, device: &wgpu::Device) -> wgpu::PipelineLayout {
        let layouts = self.bind_group_layouts(device);
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(self.name()),
            bind_group_layouts: &Vec::from_iter(layouts.iter().map(Option::as_ref)),
            immediate_size: self.immediate_size(),
        })
    }

    /// That of the last stage's function.
    pub(super) fn name(&self) -> &'static str {
        self.stages.last().map_or("", |stage| stage.origin.name)
    }

    pub(super) fn sets(&self) -> Vec<Set> {
        layout::sets(&self.reflection, &self.stages, &self.choices)
    }
}

impl RenderShader {
    /// The layout of each vertex buffer, by its slot.
    pub fn vertex_buffer_layouts(&self) -> Vec<Option<wgpu::VertexBufferLayout<'_>>> {
        self.vertex_layouts.iter().map(|layout| Some(layout.for_wgpu())).collect()
    }
}

impl<P> core::fmt::Debug for Shader<P> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_tuple("Shader").field(&self.name()).finish()
    }
}
