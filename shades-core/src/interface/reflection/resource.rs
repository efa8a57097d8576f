//! The buffers, textures, images and samplers that the host must bind.

use super::Stages;
use crate::graph::{Dimension, Format, Handle, ImageAccess, Role, SampleType};
use crate::interface::{Layout, Packing};
use crate::ir::{self, Module, VarId};
use crate::passes::Usage;
use crate::target::Target;

/// A buffer, texture, image or sampler.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resource {
    /// The name of the entry point's parameter or, for a field of a bind group, `parameter.field`.
    pub name: &'static str,
    /// What it is.
    pub kind: ResourceKind,
    /// The descriptor set. Always 0 for OpenGL.
    pub set: u32,
    /// The binding in that set or, for OpenGL, among resources of its kind.
    pub binding: u32,
    /// The length of an array. It takes one binding in Vulkan, and in OpenGL one for each element.
    /// So it does for naga, unless it has more than 16 textures.
    pub count: Option<u32>,
    /// The stages that use it.
    pub stages: Stages,
    /// GLSL only: the name of a buffer's block, or of an image. Before GLSL 4.20 and ES 3.10, give a block's to `glUniformBlockBinding`.
    pub block_name: Option<String>,
}

/// The kinds of [`Resource`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ResourceKind {
    /// A uniform buffer.
    Uniform(Layout),
    /// Vulkan's uniform buffer for the loose uniforms. [`UniformValues`](crate::UniformValues) fills it.
    LooseUniforms {
        /// Its length in bytes.
        size: usize,
    },
    /// A storage buffer.
    Storage {
        /// What it holds.
        layout: Layout,
        /// Whether any stage takes it as `&mut`, or it holds an atomic.
        writable: bool,
    },
    /// A texture.
    Texture {
        /// The shape that its view must have.
        dimension: Dimension,
        /// What its format must give.
        sample_type: SampleType,
        /// Whether it is used with a sampler. If not, its format need not be filterable.
        sampled: bool,
    },
    /// A storage image.
    Image {
        /// The shape that its view must have.
        dimension: Dimension,
        /// The format that it must have.
        format: Format,
        /// What the code does with it.
        access: ImageAccess,
    },
    /// A sampler.
    Sampler {
        /// Whether it must compare.
        comparison: bool,
    },
}

/// An OpenGL texture unit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureUnit {
    /// The unit to bind both to.
    pub unit: u32,
    /// The length of an array of textures. Its elements take `unit` and the units after it.
    pub count: Option<u32>,
    /// The texture's shape, which decides the target to bind it to.
    pub dimension: Dimension,
    /// What the texture's format must give.
    pub sample_type: SampleType,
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
    let used = module.resources.iter().filter(|own| usage.variable(own.variable) != 0 && !own.is_shared());
    used.filter_map(|own| describe(module, usage, own, target)).collect()
}

#[inline]
pub(super) fn describe(module: &Module, usage: &Usage, own: &ir::Resource, target: Target) -> Option<Resource> {
    let (kind, count) = match (own.role, own.declared.field.ty.handle()) {
        (_, Some((handle, count))) => (handle_kind(module, usage, own, handle, target)?, count),
        (Role::Uniform, _) => (ResourceKind::Uniform(own.layout()), None),
        _ => (ResourceKind::Storage { layout: own.layout(), writable: own.writers != 0 }, None),
    };
    let (set, binding) = (own.binding.set.unwrap_or(0), own.binding.slot.unwrap_or(0));
    let stages = Stages::of(module, usage.variable(own.variable));
    Some(Resource { name: own.name, kind, set, binding, count, stages, block_name: None })
}

/// `None` for what OpenGL binds in pairs.
fn handle_kind(
    module: &Module,
    usage: &Usage,
    resource: &ir::Resource,
    handle: Handle,
    target: Target,
) -> Option<ResourceKind> {
    Some(match handle {
        Handle::Image(dimension, format) => {
            ResourceKind::Image { dimension, format, access: module.image_access(resource) }
        }
        _ if !target.is_vulkan() => return None,
        Handle::Texture(dimension, sample_type) => {
            let sampled = usage.pairs.iter().any(|pair| pair.texture == resource.variable && pair.sampler.is_some());
            ResourceKind::Texture { dimension, sample_type, sampled }
        }
        _ => ResourceKind::Sampler { comparison: handle == Handle::SamplerComparison },
    })
}

pub(super) fn texture_units(module: &Module, usage: &Usage, units: &[u32]) -> Vec<TextureUnit> {
    let name = |variable: VarId| module.env_name(variable);
    let texture_units = usage.pairs.iter().zip(units).map(|(pair, &unit)| {
        let ty = module[pair.texture].ty;
        let (dimension, sample_type) = module.types.handle(ty).and_then(Handle::texels).expect("a pair has a texture");
        TextureUnit {
            unit,
            count: module.types.element(ty).and_then(|(_, len)| len),
            dimension,
            sample_type,
            texture: name(pair.texture),
            sampler: pair.sampler.map(name),
            stages: Stages::of(module, pair.stages),
            uniform_name: String::new(),
        }
    });
    texture_units.collect()
}

pub(super) fn workgroup_memory(module: &Module) -> usize {
    module.memory.workgroup.iter().map(|&(_, ty)| Layout::new(ty, Packing::Std430).size().next_multiple_of(16)).sum()
}
