//! What the host must provide to run a program.

mod constant;
mod group;
mod resource;
pub(super) mod stage;
mod uniform;

pub use constant::{PushConstant, PushConstantRange, SpecConstant};
pub use group::BindGroup;
pub use resource::{Resource, ResourceKind, TextureUnit};
pub use stage::{Attribute, Step, VertexBuffer};
pub use uniform::{PlainUniform, UniformData, UniformValues};

use crate::graph::StageKind;
pub use crate::graph::Stages;
use crate::interface::Layout;
use crate::ir::{Module, StageMask};
use crate::passes::Usage;
use crate::target::{Requirements, Target};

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
    /// The names of the resources, loose uniforms and push constants that are declared, but that no live code uses.
    pub unused: Vec<&'static str>,
    /// OpenGL only: each pairing of a texture with a sampler that the code uses.
    pub texture_units: Vec<TextureUnit>,
    /// OpenGL only: the parts of the loose uniforms that the code uses. [`Self::uniform_values`] has their data.
    pub plain_uniforms: Vec<PlainUniform>,
    /// Vulkan only: the layout of each bind group.
    pub bind_groups: Vec<BindGroup>,
    /// Vulkan only: the push constants that the code uses. On OpenGL they are uniform buffers.
    pub push_constants: Vec<PushConstant>,
    /// Vulkan only: the ranges of those for the pipeline's layout.
    pub push_constant_ranges: Vec<PushConstantRange>,
    /// SPIR-V only: the specialisation constants that the code uses and that were given no value.
    pub spec_constants: Vec<SpecConstant>,
    /// The size of a compute stage's workgroup.
    pub workgroup_size: Option<[u32; 3]>,
    /// The bytes of `#[workgroup]` memory, to compare with the device's limit. Vulkan counts no more than this.
    pub workgroup_memory: usize,
    /// How many vertices make up each patch or primitive of a draw, if a tessellation or geometry stage takes them.
    pub primitive_size: Option<u32>,
    /// How many clip distances are written. OpenGL needs `glEnable(GL_CLIP_DISTANCE0 + i)` for each.
    pub clip_distances: u32,
    /// Whether `point_size` is written. Desktop OpenGL ignores it without `glEnable(GL_PROGRAM_POINT_SIZE)`.
    pub writes_point_size: bool,
    /// Before GLSL 4.40 and in GLSL ES: the name of an `int` uniform to set to a draw's first instance, unless that is 0.
    pub base_instance_uniform: Option<String>,
    /// GLSL with debug information: the Rust file for each number in a `#line`. Number 0 is shades' own code.
    pub source_files: Vec<&'static str>,
    /// The features that the code uses, with their extensions and capabilities.
    pub requirements: Requirements,
    pub(crate) vertex_params: stage::VertexParams,
    pub(crate) loose_uniforms: Vec<(&'static str, Layout)>,
}

impl Stages {
    pub(crate) fn of(module: &Module, mask: StageMask) -> Self {
        let used = module.stages.iter().enumerate().filter(|(position, _)| mask >> position & 1 == 1);
        Self(used.fold(0, |bits, (_, stage)| bits | 1 << stage.entry.kind as u8))
    }
}

impl Reflection {
    /// The resource whose parameter has this name, if the code uses it.
    pub fn resource(&self, name: &str) -> Option<&Resource> {
        self.resources.iter().find(|resource| resource.name == name)
    }

    /// The bind group whose parameter has this name.
    pub fn bind_group(&self, name: &str) -> Option<&BindGroup> {
        self.bind_groups.iter().find(|group| group.name == name)
    }

    /// The push constant whose parameter has this name, if the code uses it.
    pub fn push_constant(&self, name: &str) -> Option<&PushConstant> {
        self.push_constants.iter().find(|constant| constant.name == name)
    }

    /// Vulkan only: the entries of each descriptor set's layout, in order of binding. A set's number is its index, so
    /// one that nothing is in is empty. A bind group has all its fields, as in [`Self::bind_groups`].
    pub fn sets(&self) -> Vec<Vec<&Resource>> {
        let mut sets: Vec<Vec<&Resource>> = Vec::new();
        for (resource, _) in self.layout_entries() {
            let number = resource.set as usize;
            sets.resize_with(sets.len().max(number + 1), Vec::new);
            sets[number].push(resource);
        }
        sets.iter_mut().for_each(|set| set.sort_by_cached_key(|resource| resource.binding));
        sets
    }

    /// All that must be bound, each with whether it is in a bind group.
    pub(crate) fn layout_entries(&self) -> impl Iterator<Item = (&Resource, bool)> {
        let grouped = self.bind_groups.iter().flat_map(|group| &group.resources);
        let apart = self.resources.iter().filter(|it| self.bind_groups.iter().all(|group| group.set != it.set));
        apart.map(|it| (it, false)).chain(grouped.map(|it| (it, true)))
    }

    /// Whether there are any loose uniforms or push constants.
    pub(crate) fn has_shared(&self) -> bool {
        !self.loose_uniforms.is_empty() || !self.push_constants.is_empty()
    }
}

/// Everything but the names in GLSL, which its back end adds.
pub(crate) fn reflect(module: &Module, usage: &Usage, units: &[u32], target: Target) -> Reflection {
    let stage = |kind| module.stages.iter().find(|stage| stage.entry.kind == kind);
    let mut reflection = Reflection {
        attributes: stage(StageKind::Vertex).map_or_else(Vec::new, |stage| stage::attributes(&stage.inputs)),
        outputs: stage(StageKind::Fragment).map_or_else(Vec::new, |stage| stage::attributes(&stage.outputs)),
        resources: resource::resources(module, usage, target),
        unused: module.resources.iter().filter(|own| usage.variable(own.variable) == 0).map(|own| own.name).collect(),
        texture_units: resource::texture_units(module, usage, units),
        plain_uniforms: Vec::new(),
        bind_groups: Vec::new(),
        push_constants: Vec::new(),
        push_constant_ranges: Vec::new(),
        spec_constants: constant::spec_constants(module, usage),
        loose_uniforms: Vec::new(),
        primitive_size: module.stages.get(1).and_then(|stage| stage.entry.vertices()).map(|size| size as u32),
        clip_distances: 0,
        writes_point_size: false,
        base_instance_uniform: None,
        source_files: Vec::new(),
        vertex_params: stage::VertexParams::Declared(stage(StageKind::Vertex).map_or(&[], |stage| stage.entry.params)),
        workgroup_memory: resource::workgroup_memory(module),
        workgroup_size: stage(StageKind::Compute).map(|stage| stage.entry.workgroup_size),
        requirements: module
            .stages
            .iter()
            .map(|stage| stage.requirements)
            .fold(Requirements::none(target), Requirements::union),
    };
    stage::note_built_ins(module, &mut reflection);
    if module.resources.iter().any(|own| own.is_shared() || own.group.is_some()) {
        reflection.loose_uniforms = uniform::loose_uniforms(module);
        if target.is_vulkan() {
            reflection.resources.extend(uniform::block(module, usage, &reflection.loose_uniforms));
            reflection.bind_groups = group::bind_groups(module, usage, target);
            (reflection.push_constants, reflection.push_constant_ranges) = constant::push_constants(module, usage);
        }
    }
    reflection
}
