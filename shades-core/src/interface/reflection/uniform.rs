//! Loose uniforms, and their values on the host.

use super::{Reflection, Resource, ResourceKind};
use crate::graph::{Role, Scalar, Stages};
use crate::interface::{BytesError, Layout};
use crate::ir::Module;
use crate::passes::Usage;
use crate::witness::Value;

/// What one call of `glUniform*` sets: a loose uniform or a part of one that is a number, vector or matrix, or an
/// array of those.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlainUniform {
    /// The name of the parameter that it is, or is part of.
    pub name: &'static str,
    /// What to give to `glGetUniformLocation`, such as `lamps[1].color`.
    pub glsl_name: String,
    /// Its location, from GLSL 4.30 and ES 3.10 on.
    pub location: Option<u32>,
    /// The lanes of a vector or of a matrix's column, or 1.
    pub lanes: u32,
    /// The columns of a matrix, or 1.
    pub columns: u32,
    /// The length of an array, or 1.
    pub count: u32,
    /// The stages that use the parameter.
    pub stages: Stages,
    pub(crate) scalar: Scalar,
    pub(crate) layout: Layout,
}

/// The numbers of a [`PlainUniform`], with no gaps and column by column.
#[derive(Clone, Debug, PartialEq)]
pub enum UniformData {
    /// For `glUniform*fv` or `glUniformMatrix*fv`.
    F32(Vec<f32>),
    /// For `glUniform*iv`. So is `bool`.
    I32(Vec<i32>),
    /// For `glUniform*uiv`.
    U32(Vec<u32>),
}

/// The values of a program's loose uniforms, which start as zero. [`Reflection::uniform_values`] makes one.
#[derive(Clone, Debug)]
pub struct UniformValues {
    members: Vec<(&'static str, Layout)>,
    bytes: Vec<u8>,
}

impl UniformValues {
    /// The name of the [`Resource`] that holds the loose uniforms on Vulkan.
    pub const BLOCK: &str = "loose uniforms";

    /// Sets the uniform whose parameter has this name. It is no error if only dead code uses it.
    pub fn set<T: Value>(&mut self, name: &str, value: &T) -> Result<(), BytesError> {
        let layout = self.layout(name).ok_or_else(|| BytesError::NoSuchUniform(name.to_owned()))?;
        layout.write(&mut self.bytes, value)
    }

    /// Where that uniform lies in [`Self::bytes`].
    pub fn layout(&self, name: &str) -> Option<Layout> {
        self.members.iter().find_map(|&(own, layout)| (own == name).then_some(layout))
    }

    /// For Vulkan: the contents of the buffer [`Self::BLOCK`].
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// For OpenGL: the data for one of [`Reflection::plain_uniforms`]. `None` if that is of another program.
    pub fn data(&self, uniform: &PlainUniform) -> Option<UniformData> {
        let (whole, part) = (self.layout(uniform.name)?, uniform.layout);
        let is_inside = whole.offset() <= part.offset() && part.offset() + part.size() <= whole.offset() + whole.size();
        let words = is_inside.then(|| part.words(&self.bytes))?;
        Some(match uniform.scalar {
            Scalar::F32 => UniformData::F32(words.into_iter().map(f32::from_bits).collect()),
            Scalar::U32 => UniformData::U32(words),
            Scalar::I32 | Scalar::Bool => UniformData::I32(words.into_iter().map(u32::cast_signed).collect()),
        })
    }
}

impl Reflection {
    /// Room for the values of the loose uniforms, on either API.
    pub fn uniform_values(&self) -> UniformValues {
        UniformValues { members: self.loose_uniforms.clone(), bytes: vec![0; block_size(&self.loose_uniforms)] }
    }
}

/// All that are declared, used or not.
pub(super) fn loose_uniforms(module: &Module) -> Vec<(&'static str, Layout)> {
    module.resources.iter().filter(|own| own.role == Role::Loose).map(|own| (own.name, own.layout())).collect()
}

/// Vulkan's buffer for them, if the code uses any.
pub(super) fn block(module: &Module, usage: &Usage, members: &[(&str, Layout)]) -> Option<Resource> {
    let loose = || module.resources.iter().filter(|own| own.role == Role::Loose);
    let mask = loose().fold(0, |mask, own| mask | usage.variable(own.variable));
    let binding = loose().next().filter(|_| mask != 0)?.binding;
    Some(Resource {
        name: UniformValues::BLOCK,
        kind: ResourceKind::LooseUniforms { size: block_size(members) },
        set: binding.set?,
        binding: binding.slot?,
        count: None,
        stages: Stages::of(module, mask),
        block_name: None,
    })
}

fn block_size(members: &[(&str, Layout)]) -> usize {
    members.last().map_or(0, |(_, last)| (last.offset() + last.size()).next_multiple_of(16))
}
