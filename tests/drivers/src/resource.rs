//! The buffers, textures, images and samplers that a job binds.

use crate::{Constant, Result, Texture};

/// Something bound to a shader.
#[derive(Clone, Debug)]
pub struct Resource {
    /// Where it is bound.
    pub slot: Slot,
    /// The GLSL name of the block or sampler uniform, read only for
    /// [`GlBindings::ByName`](crate::GlBindings::ByName).
    pub name: String,
    /// Its position in an array. OpenGL counts that on from the slot.
    pub element: u32,
    /// What is bound.
    pub data: Data,
}

impl Resource {
    /// A resource with no GLSL name.
    pub fn new(set: u32, binding: u32, data: Data) -> Self {
        Self { slot: Slot { set, binding }, name: String::new(), element: 0, data }
    }

    /// Gives the resource its GLSL name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Makes the resource an element of the array at its slot.
    pub fn element(self, element: u32) -> Self {
        Self { element, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        match &self.data {
            Data::Uniform(bytes) | Data::Storage(bytes) if bytes.is_empty() => {
                Err(format!("the buffer at {:?} is empty", self.slot))
            }
            Data::Texture(texture) | Data::Combined(texture, _) | Data::Image(texture) => texture.check(),
            _ => Ok(()),
        }
    }
}

/// A place to bind a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Vulkan's descriptor set. OpenGL ignores it.
    pub set: u32,
    /// Vulkan's binding, or OpenGL's buffer binding or texture unit.
    pub binding: u32,
}

/// The contents of a [`Resource`].
#[derive(Clone, Debug)]
pub enum Data {
    /// A uniform buffer.
    Uniform(Vec<u8>),
    /// A storage buffer, which is read back after the job.
    Storage(Vec<u8>),
    /// A texture on its own. Vulkan only.
    Texture(Texture),
    /// A sampler on its own. Vulkan only.
    Sampler(Sampler),
    /// An OpenGL texture unit, or a Vulkan combined image sampler.
    Combined(Texture, Sampler),
    /// A storage image, which is read back after the job as a storage buffer is.
    Image(Texture),
    /// What takes no slot.
    Constant(Constant),
}

/// How a texture is sampled. The default is nearest, repeating, with no comparison.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampler {
    /// The filter within a level and between levels.
    pub filter: Filter,
    /// What lies outside `0..1`.
    pub wrap: Wrap,
    /// Makes a sample the result of comparing a reference with the texel.
    pub compare: Option<Compare>,
}

/// When a texel passes a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// `reference <= texel`
    LessEqual,
    /// `reference > texel`
    Greater,
}

/// A texture filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The nearest texel of the nearest level.
    #[default]
    Nearest,
    /// Trilinear. OpenGL ES filters a depth texture only when comparing.
    Linear,
}

/// A texture's addressing mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// The texture tiles.
    #[default]
    Repeat,
    /// The edge texels extend outwards.
    Clamp,
    /// Every other tile is flipped.
    Mirror,
}
