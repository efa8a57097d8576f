//! What the host must provide to run a program.

use super::{Layout, Packing};
use crate::graph::{Handle, Role, Scalar, StageKind, Type};
use crate::ir::{Module, StageMask, VarId, Varying};
use crate::passes::Usage;
use crate::target::Target;
use std::borrow::Cow;

/// The inputs, outputs and resources of an emitted program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reflection {
    /// The vertex stage's inputs, in order of declaration.
    pub attributes: Vec<Attribute>,
    /// The fragment stage's colour outputs, likewise.
    pub outputs: Vec<Attribute>,
    /// The resources that the code uses, likewise. For OpenGL, textures and samplers are in `texture_units` instead.
    pub resources: Vec<Resource>,
    /// OpenGL only: each pairing of a texture with a sampler that the code uses.
    pub texture_units: Vec<TextureUnit>,
    /// The size of a compute stage's workgroup.
    pub workgroup_size: Option<[u32; 3]>,
}

/// One scalar or vector at a location. A matrix is one for each column, and `bool` is a `u32`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// The Rust name. Parts of a larger value add `_` and their field or position.
    pub name: Cow<'static, str>,
    /// Its location.
    pub location: u32,
    /// The type of each lane.
    pub scalar: Scalar,
    /// From 1 to 4.
    pub lanes: u32,
}

/// A buffer, texture or sampler.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resource {
    /// The name of the entry point's parameter.
    pub name: &'static str,
    /// What it is.
    pub kind: ResourceKind,
    /// The descriptor set. Always 0 for OpenGL.
    pub set: u32,
    /// The binding in that set or, for OpenGL, among buffers of its kind.
    pub binding: u32,
    /// The stages that use it.
    pub stages: Stages,
    /// GLSL only: the name of a buffer's block. Before GLSL 4.20 and ES 3.10, give it to `glUniformBlockBinding`.
    pub block_name: Option<String>,
}

/// The kinds of [`Resource`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ResourceKind {
    /// A uniform buffer.
    Uniform(Layout),
    /// A storage buffer.
    Storage {
        /// What it holds.
        layout: Layout,
        /// Whether any stage takes it as `&mut`.
        writable: bool,
    },
    /// A texture or sampler.
    Handle(Handle),
}

/// An OpenGL texture unit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureUnit {
    /// The unit to bind both to.
    pub unit: u32,
    /// The name of the texture's parameter.
    pub texture: &'static str,
    /// The name of the sampler's parameter. `None` where the texture is only loaded from or measured.
    pub sampler: Option<&'static str>,
    /// The stages that use it.
    pub stages: Stages,
    /// The uniform's name in GLSL. Before GLSL 4.20 and ES 3.10, set that to `unit` with `glUniform1i`.
    pub uniform_name: String,
}

/// A set of stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stages(u8);

impl Stages {
    /// Whether `stage` is in the set.
    pub fn contains(self, stage: StageKind) -> bool {
        self.0 >> stage as u8 & 1 == 1
    }

    fn of(module: &Module, mask: StageMask) -> Self {
        let used = module.stages.iter().enumerate().filter(|(position, _)| mask >> position & 1 == 1);
        Self(used.fold(0, |bits, (_, stage)| bits | 1 << stage.entry.kind as u8))
    }
}

impl Reflection {
    /// The resource whose parameter has this name, if the code uses it.
    pub fn resource(&self, name: &str) -> Option<&Resource> {
        self.resources.iter().find(|resource| resource.name == name)
    }
}

/// Everything but the names in GLSL, which its back end adds.
pub(crate) fn reflect(module: &Module, usage: &Usage, units: &[u32], target: Target) -> Reflection {
    let stage = |kind| module.stages.iter().find(|stage| stage.entry.kind == kind);
    let attribute = |varying: &Varying| {
        let ty = module[varying.variable].ty;
        Attribute {
            name: varying.name.clone(),
            location: varying.location.unwrap_or(0),
            scalar: ty.scalar(),
            lanes: ty.lanes(),
        }
    };
    let resources =
        module.resources.iter().filter(|resource| usage.variable(resource.variable) != 0).filter_map(|resource| {
            let (role, ty) = (resource.declared.role, resource.declared.field.ty);
            let layout = Layout::new(ty, Packing::of(role));
            let kind = match (role, ty) {
                (_, Type::Handle(handle)) => target.is_vulkan().then_some(ResourceKind::Handle(*handle))?,
                (Role::Uniform, _) => ResourceKind::Uniform(layout),
                _ => ResourceKind::Storage { layout, writable: resource.writers != 0 },
            };
            let (set, binding) = (resource.binding.set.unwrap_or(0), resource.binding.slot.unwrap_or(0));
            let stages = Stages::of(module, usage.variable(resource.variable));
            Some(Resource { name: resource.declared.field.name, kind, set, binding, stages, block_name: None })
        });
    let name = |variable: VarId| module[variable].name;
    let texture_units = usage.pairs.iter().zip(units).map(|(pair, &unit)| TextureUnit {
        unit,
        texture: name(pair.texture),
        sampler: pair.sampler.map(name),
        stages: Stages::of(module, pair.stages),
        uniform_name: String::new(),
    });
    Reflection {
        attributes: stage(StageKind::Vertex)
            .map_or_else(Vec::new, |stage| stage.inputs.iter().map(attribute).collect()),
        outputs: stage(StageKind::Fragment)
            .map_or_else(Vec::new, |stage| stage.outputs.iter().map(attribute).collect()),
        resources: resources.collect(),
        texture_units: texture_units.collect(),
        workgroup_size: stage(StageKind::Compute).map(|stage| stage.entry.workgroup_size),
    }
}
