//! The state of a render pipeline that its shader does not decide.

use super::caught::caught;
use super::{Pipeline, PipelineError, RenderPipeline, RenderShader};
use crate::graph::{Scalar, StageKind};
use crate::interface::Attribute;
use wgpu::TextureSampleType;

/// Makes a [`RenderPipeline`]. It starts with a list of triangles, no culling, no depth test and one sample.
#[derive(Clone, Debug)]
#[must_use = "call `build`"]
pub struct RenderPipelineBuilder<'a> {
    shader: &'a RenderShader,
    device: &'a wgpu::Device,
    label: &'a str,
    targets: Vec<wgpu::ColorTargetState>,
    primitive: wgpu::PrimitiveState,
    depth_stencil: Option<wgpu::DepthStencilState>,
    multisample: wgpu::MultisampleState,
}

impl RenderShader {
    /// Starts a pipeline.
    pub fn pipeline<'a>(&'a self, device: &'a wgpu::Device) -> RenderPipelineBuilder<'a> {
        let (targets, primitive, depth_stencil, multisample) = Default::default();
        RenderPipelineBuilder {
            shader: self,
            device,
            label: self.name(),
            targets,
            primitive,
            depth_stencil,
            multisample,
        }
    }
}

impl<'a> RenderPipelineBuilder<'a> {
    /// The format, or the whole [`wgpu::ColorTargetState`], for the fragment stage's next colour in order of declaration.
    pub fn target(mut self, target: impl Into<wgpu::ColorTargetState>) -> Self {
        self.targets.push(target.into());
        self
    }

    /// As [`Self::target`], for a colour that is blended with what the target holds.
    pub fn blended_target(self, format: wgpu::TextureFormat, blend: wgpu::BlendState) -> Self {
        self.target(wgpu::ColorTargetState { blend: Some(blend), ..format.into() })
    }

    /// Keeps the fragments that are nearer than the depth buffer, and writes their depth.
    pub fn depth(self, format: wgpu::TextureFormat) -> Self {
        self.depth_stencil(wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        })
    }

    /// Any other depth test, a depth bias or a stencil test.
    pub fn depth_stencil(self, state: wgpu::DepthStencilState) -> Self {
        Self { depth_stencil: Some(state), ..self }
    }

    /// What the vertices make up.
    pub fn topology(mut self, topology: wgpu::PrimitiveTopology) -> Self {
        self.primitive.topology = topology;
        self
    }

    /// Drops the triangles that show this face. The corners of the front run counter-clockwise.
    pub fn cull(mut self, face: wgpu::Face) -> Self {
        self.primitive.cull_mode = Some(face);
        self
    }

    /// Replaces the topology, the culling and the rest of that state.
    pub fn primitive(self, primitive: wgpu::PrimitiveState) -> Self {
        Self { primitive, ..self }
    }

    /// The samples in each pixel of the targets.
    pub fn samples(mut self, count: u32) -> Self {
        self.multisample.count = count;
        self
    }

    /// Replaces the number of samples and the rest of that state.
    pub fn multisample(self, multisample: wgpu::MultisampleState) -> Self {
        Self { multisample, ..self }
    }

    /// The name in wgpu's messages and in debuggers. It starts as that of the last stage's function.
    pub fn label(self, label: &'a str) -> Self {
        Self { label, ..self }
    }

    /// Makes the pipeline.
    pub fn build(self) -> Result<RenderPipeline, PipelineError> {
        let targets = self.targets_by_location()?;
        if let Some(state) = self.depth_stencil.as_ref().filter(|state| !state.format.is_depth_stencil_format()) {
            return Err(PipelineError::NotDepth(state.format));
        }
        self.shader.check(self.device)?;
        caught(self.device, || self.create(&targets))
    }

    fn create(self, targets: &[Option<wgpu::ColorTargetState>]) -> Result<RenderPipeline, PipelineError> {
        let (shader, device) = (self.shader, self.device);
        let vertex = shader.module(device, StageKind::Vertex).expect("a render shader has a vertex stage");
        let fragment = shader.module(device, StageKind::Fragment);
        let raw = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&shader.pipeline_layout(device)),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &shader.vertex_buffer_layouts(),
            },
            fragment: fragment.as_ref().map(|module| wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets,
            }),
            primitive: self.primitive,
            depth_stencil: self.depth_stencil,
            multisample: self.multisample,
            multiview_mask: None,
            cache: None,
        });
        Pipeline::new(raw, shader, device)
    }

    fn targets_by_location(&self) -> Result<Vec<Option<wgpu::ColorTargetState>>, PipelineError> {
        // The second colour of a dual-source blend has no target of its own.
        let outputs = || self.shader.reflection.outputs.iter().filter(|it| it.index == 0);
        if outputs().count() != self.targets.len() {
            let outputs = outputs().map(|output| output.name.to_string()).collect();
            return Err(PipelineError::Targets { outputs, given: self.targets.len() });
        }
        let mut targets = vec![None; outputs().map(|output| output.location as usize + 1).max().unwrap_or(0)];
        for (output, target) in outputs().zip(&self.targets) {
            check_target(output, target.format)?;
            targets[output.location as usize] = Some(target.clone());
        }
        Ok(targets)
    }
}

fn check_target(output: &Attribute, format: wgpu::TextureFormat) -> Result<(), PipelineError> {
    let (scalar, name) = match format.sample_type(None, None) {
        Some(TextureSampleType::Uint) => (Scalar::U32, "u32"),
        Some(TextureSampleType::Sint) => (Scalar::I32, "i32"),
        _ => (Scalar::F32, "f32"),
    };
    let own = if output.scalar == Scalar::Bool { Scalar::U32 } else { output.scalar };
    let (lanes, channels) = (output.lanes, u32::from(format.components()));
    let reason = if format.is_depth_stencil_format() {
        "that is a format for `depth`, not for `target`".to_owned()
    } else if own != scalar {
        format!("that takes lanes of `{name}`; the targets go in the order of the fragment stage's fields")
    } else if lanes < channels {
        format!("that has {channels} channels, and the colour only {lanes}; return a wider vector")
    } else {
        return Ok(());
    };
    Err(PipelineError::Target { output: output.name.to_string(), format, reason })
}
