//! The values that a job hands over outside any buffer.

use crate::{Data, Resource, Stage};

/// A value, or room for one, that has no slot. Each is for one API, and an error on the other.
#[derive(Clone, Debug)]
pub enum Constant {
    /// Vulkan: the stages, offset and size of a range of push constants in the pipeline's layout.
    PushRange(Vec<Stage>, u32, u32),
    /// Vulkan: the stages, offset and bytes of one `vkCmdPushConstants`.
    Push(Vec<Stage>, u32, Vec<u8>),
    /// Vulkan: the id and bits of a specialisation constant.
    Specialization(u32, u32),
    /// OpenGL: one `glUniform*`.
    Uniform(Uniform),
}

/// A uniform outside any block: a scalar, vector or matrix, or an array of those.
#[derive(Clone, Debug)]
pub struct Uniform {
    /// Its name in GLSL. It is an error if the linked program does not have it.
    pub name: String,
    /// Where the driver must say that it is, if the GLSL fixes that.
    pub location: Option<u32>,
    /// The lanes of a vector or of a matrix's column, or 1.
    pub lanes: u32,
    /// The columns of a matrix, or 1.
    pub columns: u32,
    /// Its value.
    pub numbers: Numbers,
}

/// The lanes of a [`Uniform`], one after another.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Numbers {
    F32(Vec<f32>),
    I32(Vec<i32>),
    U32(Vec<u32>),
}

impl From<Constant> for Resource {
    fn from(constant: Constant) -> Self {
        Self::new(0, 0, Data::Constant(constant))
    }
}

pub(crate) fn constants(resources: &[Resource]) -> impl Iterator<Item = &Constant> {
    resources.iter().filter_map(|resource| if let Data::Constant(own) = &resource.data { Some(own) } else { None })
}
