//! The buffers, textures and samplers that the host must bind.

use super::Stages;
use crate::graph::{Handle, Role, Type};
use crate::interface::{Layout, Packing};
use crate::ir::{Module, VarId};
use crate::passes::Usage;
use crate::target::Target;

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

pub(super) fn resources(module: &Module, usage: &Usage, target: Target) -> Vec<Resource> {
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
    resources.collect()
}

pub(super) fn texture_units(module: &Module, usage: &Usage, units: &[u32]) -> Vec<TextureUnit> {
    let name = |variable: VarId| module[variable].name;
    let texture_units = usage.pairs.iter().zip(units).map(|(pair, &unit)| TextureUnit {
        unit,
        texture: name(pair.texture),
        sampler: pair.sampler.map(name),
        stages: Stages::of(module, pair.stages),
        uniform_name: String::new(),
    });
    texture_units.collect()
}
