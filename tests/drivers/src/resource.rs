//! The buffers, textures and samplers that a job binds.

use crate::Result;

/// Something bound to a shader.
#[derive(Clone, Debug)]
pub struct Resource {
    /// Where it is bound.
    pub slot: Slot,
    /// The GLSL name of the block or sampler uniform, read only for
    /// [`GlBindings::ByName`](crate::GlBindings::ByName).
    pub name: String,
    /// What is bound.
    pub data: Data,
}

impl Resource {
    /// A resource with no GLSL name.
    pub fn new(set: u32, binding: u32, data: Data) -> Self {
        Self { slot: Slot { set, binding }, name: String::new(), data }
    }

    /// Gives the resource its GLSL name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        match &self.data {
            Data::Uniform(bytes) | Data::Storage(bytes) if bytes.is_empty() => {
                Err(format!("the buffer at {:?} is empty", self.slot))
            }
            Data::Texture(texture) | Data::Combined(texture, _) => texture.check(),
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
}

/// A 2D texture, with row 0 at `v = 0`.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The width of level 0.
    pub width: u32,
    /// The height of level 0.
    pub height: u32,
    /// The format and contents.
    pub texels: Texels,
}

/// A texture's contents, row by row.
#[derive(Clone, Debug)]
pub enum Texels {
    /// RGBA32F mip levels, largest first. The chain may stop early.
    Rgba(Vec<Vec<[f32; 4]>>),
    /// One level of 32-bit depth.
    Depth(Vec<f32>),
}

/// One mip level, ready to upload.
pub(crate) struct Level<'a> {
    pub index: u32,
    pub width: u32,
    pub height: u32,
    pub bytes: &'a [u8],
}

impl Texture {
    pub(crate) fn levels(&self) -> Vec<Level<'_>> {
        let contents: Vec<&[u8]> = match &self.texels {
            Texels::Rgba(levels) => levels.iter().map(|level| bytemuck::cast_slice(level)).collect(),
            Texels::Depth(depths) => vec![bytemuck::cast_slice(depths)],
        };
        let level = |(index, bytes)| Level {
            index,
            width: self.width.unbounded_shr(index).max(1),
            height: self.height.unbounded_shr(index).max(1),
            bytes,
        };
        (0..).zip(contents).map(level).collect()
    }

    /// Drivers trust the sizes they are given, and would read past a short level.
    fn check(&self) -> Result<()> {
        let texel_size = match self.texels {
            Texels::Rgba(_) => size_of::<[f32; 4]>(),
            Texels::Depth(_) => size_of::<f32>(),
        };
        for Level { index, width, height, bytes } in self.levels() {
            let texels = bytes.len() / texel_size;
            if texels != width as usize * height as usize {
                return Err(format!("level {index} is {width}x{height} but has {texels} texels"));
            }
        }
        Ok(())
    }
}

/// How a texture is sampled. The default is nearest, repeating, with no comparison.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampler {
    /// The filter within a level and between levels.
    pub filter: Filter,
    /// What lies outside `0..1`.
    pub wrap: Wrap,
    /// Whether a sample is the result of `reference <= texel`.
    pub compare_less_equal: bool,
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
}
