//! What the options say about bindings: shifts and limits.

use super::{BindingKind, ResourceRequest};
use crate::graph::StageKind;

/// Moves the bindings of one kind of resource up: the fixed ones, and the start of the automatic ones.
///
/// Of the shifts that apply to a resource only one counts: one for its set, or else one for its stage, or else a
/// general one. A resource that several stages declare goes by the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    kind: BindingKind,
    by: u32,
    stage: Option<StageKind>,
    set: Option<u32>,
}

impl Shift {
    /// A shift for every stage and set.
    pub const fn new(kind: BindingKind, by: u32) -> Self {
        Self { kind, by, stage: None, set: None }
    }

    /// Limits it to one stage.
    pub const fn in_stage(self, stage: StageKind) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// Limits it to one set. On OpenGL that is the set that the shader names, or else 0.
    pub const fn in_set(self, set: u32) -> Self {
        Self { set: Some(set), ..self }
    }
}

/// How many of each thing a device has. Going past one is an error.
///
/// The default is what glslang accepts, which is more than devices have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Vulkan's descriptor sets.
    pub sets: u32,
    /// Binding numbers in a set or, for OpenGL, of one kind.
    pub bindings: u32,
    /// OpenGL's bindings for uniform buffers. For Vulkan, how many one stage may use.
    pub uniform_buffers: u32,
    /// Likewise for storage buffers.
    pub storage_buffers: u32,
    /// Likewise for textures.
    pub textures: u32,
    /// Likewise for storage images.
    pub images: u32,
    /// How many samplers one stage may use on Vulkan.
    pub samplers: u32,
    /// Bytes of Vulkan's push constants.
    pub push_constant_bytes: u32,
    /// Locations of OpenGL's plain uniforms.
    pub uniform_locations: u32,
    /// Locations of a vertex stage's inputs.
    pub attributes: u32,
    /// Locations between two stages.
    pub varyings: u32,
    /// Locations of a fragment stage's outputs.
    pub color_outputs: u32,
}

impl Default for Limits {
    fn default() -> Self {
        const LOCATIONS: u32 = 4095;
        Self {
            sets: 63,
            bindings: 65_535,
            uniform_buffers: u32::MAX,
            storage_buffers: u32::MAX,
            textures: u32::MAX,
            images: u32::MAX,
            samplers: u32::MAX,
            push_constant_bytes: u32::MAX,
            uniform_locations: LOCATIONS,
            attributes: LOCATIONS,
            varyings: LOCATIONS,
            color_outputs: LOCATIONS,
        }
    }
}

impl Limits {
    /// What the limit on a kind of resource counts, and its value.
    pub(super) fn of(&self, kind: BindingKind) -> (&'static str, u32) {
        match kind {
            BindingKind::UniformBuffer => ("uniform buffers", self.uniform_buffers),
            BindingKind::StorageBuffer => ("storage buffers", self.storage_buffers),
            BindingKind::Texture => ("textures", self.textures),
            BindingKind::Image => ("storage images", self.images),
            BindingKind::Sampler => ("samplers", self.samplers),
            BindingKind::PushConstant => ("bytes of push constants", self.push_constant_bytes),
            BindingKind::PlainUniform => ("uniform locations", self.uniform_locations),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub default_set: u32,
    pub shifts: Vec<Shift>,
    pub limits: Limits,
}

impl Rules {
    #[inline]
    pub(super) fn shift(&self, resource: &ResourceRequest) -> u32 {
        let applies = |shift: &&Shift| {
            shift.kind == resource.kind
                && shift.set.is_none_or(|set| set == resource.set.unwrap_or(0))
                && shift.stage.is_none_or(|stage| resource.declared_in.iter().next() == Some(stage))
        };
        let specificity = |shift: &&Shift| (shift.set.is_some(), shift.stage.is_some());
        self.shifts.iter().filter(applies).max_by_key(specificity).map_or(0, |shift| shift.by)
    }
}
