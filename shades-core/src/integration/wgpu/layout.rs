//! Reflection in wgpu's terms: the entries of each set, and the attributes of each vertex buffer.

use crate::graph::{
    Dimension, EntryParam, Format, ImageAccess, SampleType, Scalar, StageKind, Stages, Type, for_formats,
};
use crate::integration::naga::bindings;
use crate::integration::naga::read::Stage;
use crate::interface::{Layout, Reflection, Resource, ResourceKind, Step, VertexBuffer};
use core::num::NonZeroU32;
use std::collections::BTreeMap;
use std::sync::Arc;
use wgpu::{BindingType, BufferBindingType, SamplerBindingType, ShaderStages, TextureSampleType};

/// One resource of a set.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: &'static str,
    /// Its first entry, and how many there are. An array has one for each element, unless it is large.
    pub entry: wgpu::BindGroupLayoutEntry,
    pub entries: u32,
    /// What a buffer holds.
    pub contents: Option<Layout>,
    /// The bytes that the code needs a buffer to have.
    pub least_size: u64,
}

impl Member {
    pub fn is_dynamic(&self) -> bool {
        matches!(self.entry.ty, BindingType::Buffer { has_dynamic_offset: true, .. })
    }
}

/// What the user has said of resources, by their names.
#[derive(Default)]
pub(super) struct Choices {
    pub unfilterable: Vec<&'static str>,
    pub dynamic: Vec<&'static str>,
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.entry, self.entries) == (other.name, other.entry, other.entries)
            && self.contents.zip(other.contents).is_none_or(|(own, other)| own.ty().is_like(other.ty()))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Set {
    pub number: u32,
    /// In order of binding.
    pub members: Arc<[Member]>,
}

impl Set {
    pub fn create_layout(&self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let entries = self.members.iter().flat_map(|&Member { entry, entries, .. }| {
            (entry.binding..entry.binding + entries).map(move |binding| wgpu::BindGroupLayoutEntry { binding, ..entry })
        });
        let (label, entries) = (self.label(), Vec::from_iter(entries));
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(&label), entries: &entries })
    }

    /// Lets wgpu's messages name the resource behind a binding's number.
    pub fn label(&self) -> String {
        Vec::from_iter(self.members.iter().map(|it| format!("{}: {}", it.entry.binding, it.name))).join(", ")
    }
}

pub(super) fn sets(reflection: &Reflection, stages: &[Stage], choices: &Choices) -> Vec<Set> {
    let (mut sets, pairs) = (BTreeMap::<u32, Vec<Member>>::new(), pairs(reflection, stages));
    let filters = |resource: &Resource| {
        !choices.unfilterable.contains(&resource.name)
            && !matches!(resource.kind, ResourceKind::Texture { sample_type, .. } if sample_type != SampleType::Float)
    };
    for (resource, is_grouped) in reflection.layout_entries() {
        let mut textures = pairs.iter().filter(|(_, sampler)| sampler.name == resource.name);
        let filters = filters(resource) && textures.all(|(texture, _)| filters(texture));
        let ty = binding_type(reflection, resource, filters, choices.dynamic.contains(&resource.name));
        let entries = resource.bindings_for_naga();
        let entry = wgpu::BindGroupLayoutEntry {
            binding: resource.binding,
            visibility: visibility(ty, resource.stages, is_grouped),
            ty,
            count: resource.count.filter(|&count| count > entries).and_then(NonZeroU32::new),
        };
        let contents = match resource.kind {
            ResourceKind::Uniform(layout) | ResourceKind::Storage { layout, .. } => Some(layout),
            _ => None,
        };
        let (name, least_size) = (resource.name, least_size(resource, stages));
        sets.entry(resource.set).or_default().push(Member { name, entry, entries, contents, least_size });
    }
    let set = |(number, mut members): (u32, Vec<Member>)| {
        members.sort_by_key(|member| member.entry.binding);
        Set { number, members: members.into() }
    };
    sets.into_iter().map(set).collect()
}

fn least_size(resource: &Resource, stages: &[Stage]) -> u64 {
    let in_stage = |Stage { module, .. }: &Stage| {
        let (_, global) = module.global_variables.iter().find(|(_, it)| it.binding == bindings(resource).next())?;
        (global.space != naga::AddressSpace::Handle).then(|| module.types[global.ty].inner.size(module.to_ctx()))
    };
    stages.iter().filter_map(in_stage).max().unwrap_or(0).into()
}

/// Each texture with each sampler that it is used with.
fn pairs<'a>(reflection: &'a Reflection, stages: &[Stage]) -> Vec<(&'a Resource, &'a Resource)> {
    let mut pairs = Vec::new();
    for Stage { module, info, .. } in stages {
        let resource = |global: naga::Handle<naga::GlobalVariable>| {
            let binding = module.global_variables[global].binding;
            reflection.resources.iter().find(|resource| bindings(resource).any(|own| Some(own) == binding))
        };
        pairs.extend(
            info.get_entry_point(0).sampling_set.iter().filter_map(|it| resource(it.image).zip(resource(it.sampler))),
        );
    }
    pairs
}

/// Pipelines can share a set only if this is equal, so it depends on the program as little as devices allow.
fn visibility(ty: BindingType, used_in: Stages, is_grouped: bool) -> ShaderStages {
    let kinds = [
        (StageKind::Vertex, ShaderStages::VERTEX),
        (StageKind::Fragment, ShaderStages::FRAGMENT),
        (StageKind::Compute, ShaderStages::COMPUTE),
    ];
    let used =
        kinds.iter().filter(|(kind, _)| used_in.contains(*kind)).fold(ShaderStages::empty(), |all, &(_, it)| all | it);
    let is_storage = matches!(
        ty,
        BindingType::Buffer { ty: BufferBindingType::Storage { .. }, .. } | BindingType::StorageTexture { .. }
    );
    match (is_storage && !is_grouped, is_writable(ty)) {
        (true, _) => used,
        (_, true) => used | ShaderStages::FRAGMENT | ShaderStages::COMPUTE,
        _ => ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE,
    }
}

pub(super) fn is_writable(ty: BindingType) -> bool {
    match ty {
        BindingType::StorageTexture { access, .. } => access != wgpu::StorageTextureAccess::ReadOnly,
        _ => matches!(ty, BindingType::Buffer { ty: BufferBindingType::Storage { read_only: false }, .. }),
    }
}

fn binding_type(reflection: &Reflection, resource: &Resource, filters: bool, has_dynamic_offset: bool) -> BindingType {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
    match resource.kind {
        ResourceKind::Uniform(_) | ResourceKind::LooseUniforms { .. } => buffer(BufferBindingType::Uniform),
        ResourceKind::Storage { writable, .. } => buffer(BufferBindingType::Storage { read_only: !writable }),
        ResourceKind::Sampler { comparison: true } => BindingType::Sampler(SamplerBindingType::Comparison),
        ResourceKind::Sampler { .. } if filters => BindingType::Sampler(SamplerBindingType::Filtering),
        ResourceKind::Sampler { .. } => BindingType::Sampler(SamplerBindingType::NonFiltering),
        ResourceKind::Texture { dimension, sample_type, sampled } => BindingType::Texture {
            sample_type: match sample_type {
                SampleType::Float => TextureSampleType::Float { filterable: sampled && filters },
                SampleType::Sint => TextureSampleType::Sint,
                SampleType::Uint => TextureSampleType::Uint,
                SampleType::Depth => TextureSampleType::Depth,
            },
            view_dimension: view_dimension(dimension),
            multisampled: dimension == Dimension::D2Multisampled,
        },
        ResourceKind::Image { dimension, format, access } => BindingType::StorageTexture {
            // A bind group allows both for a `&mut`, which few formats can do in wgpu.
            access: match (reflection.resource(resource.name).map(|used| used.kind), access) {
                (Some(ResourceKind::Image { access: ImageAccess::ReadWrite, .. }), _) => {
                    wgpu::StorageTextureAccess::ReadWrite
                }
                (Some(ResourceKind::Image { access: ImageAccess::ReadOnly, .. }), _) | (_, ImageAccess::ReadOnly) => {
                    wgpu::StorageTextureAccess::ReadOnly
                }
                _ => wgpu::StorageTextureAccess::WriteOnly,
            },
            format: format.into(),
            view_dimension: view_dimension(dimension),
        },
    }
}

fn view_dimension(dimension: Dimension) -> wgpu::TextureViewDimension {
    match dimension {
        Dimension::D2 | Dimension::D2Multisampled => wgpu::TextureViewDimension::D2,
        Dimension::D2Array => wgpu::TextureViewDimension::D2Array,
        Dimension::D3 => wgpu::TextureViewDimension::D3,
        Dimension::Cube => wgpu::TextureViewDimension::Cube,
        Dimension::CubeArray => wgpu::TextureViewDimension::CubeArray,
    }
}

macro_rules! texture_formats {
    ($($name:ident: $texel:ident, $encoding:ident $bits:expr $(, $spelling:tt)*;)*) => {
        impl From<Format> for wgpu::TextureFormat {
            fn from(format: Format) -> Self {
                match format {
                    $(Format::$name => Self::$name,)*
                }
            }
        }
    };
}
for_formats!(texture_formats);

/// The buffer behind one of a vertex stage's parameters.
#[derive(Clone)]
pub(super) struct VertexLayout {
    pub name: &'static str,
    /// Output that was emitted earlier does not tell this.
    pub element: Option<&'static Type>,
    pub stride: u32,
    step: Step,
    pub attributes: Vec<wgpu::VertexAttribute>,
}

impl VertexLayout {
    pub fn for_wgpu(&self) -> wgpu::VertexBufferLayout<'_> {
        let step_mode =
            if self.step == Step::Vertex { wgpu::VertexStepMode::Vertex } else { wgpu::VertexStepMode::Instance };
        wgpu::VertexBufferLayout { array_stride: self.stride.into(), step_mode, attributes: &self.attributes }
    }
}

pub(super) fn vertex_layouts(reflection: &Reflection, params: &[EntryParam]) -> Vec<VertexLayout> {
    use wgpu::VertexFormat::*;
    let mut params = params.iter().map(|param| &param.field);
    let layout = |VertexBuffer { name, step, stride, attributes }: VertexBuffer| {
        let attributes = attributes.into_iter().map(|(offset, attribute)| {
            let formats = match attribute.scalar {
                Scalar::F32 => [Float32, Float32x2, Float32x3, Float32x4],
                Scalar::I32 => [Sint32, Sint32x2, Sint32x3, Sint32x4],
                Scalar::U32 | Scalar::Bool => [Uint32, Uint32x2, Uint32x3, Uint32x4],
            };
            let format = formats[attribute.lanes as usize - 1];
            wgpu::VertexAttribute { format, offset: offset.into(), shader_location: attribute.location }
        });
        let element = params.find(|field| field.name == name).map(|field| field.ty);
        VertexLayout { name, element, stride, step, attributes: attributes.collect() }
    };
    reflection.vertex_buffers().into_iter().map(layout).collect()
}
