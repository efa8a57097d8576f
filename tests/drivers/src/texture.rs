//! The contents of textures and storage images.

use crate::{Format, Result};

/// A texture or storage image, with row 0 at `v = 0`.
#[derive(Clone, Debug)]
pub struct Texture {
    /// What its slices stand for.
    pub shape: Shape,
    /// The width and height of level 0, and the number of slices.
    pub size: [u32; 3],
    /// How a texel is stored.
    pub format: Format,
    /// The bytes of each level, largest first, row by row and slice by slice. The chain may stop early.
    pub levels: Vec<Vec<u8>>,
}

/// What the slices of a [`Texture`] stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// There is only one.
    D2,
    /// Layers.
    D2Array,
    /// Samples.
    D2Multisampled,
    /// Depths, of which each level has half as many as the last.
    D3,
    /// Six faces.
    Cube,
    /// Six faces for each layer.
    CubeArray,
}

/// One mip level, ready to upload.
pub(crate) struct Level<'a> {
    pub index: u32,
    pub size: [u32; 3],
    pub bytes: &'a [u8],
}

impl Texture {
    /// A 2D texture of four floats in each texel.
    pub fn rgba(width: u32, height: u32, levels: &[&[[f32; 4]]]) -> Self {
        let levels = levels.iter().map(|level| bytemuck::cast_slice(level).to_vec()).collect();
        Self { shape: Shape::D2, size: [width, height, 1], format: Format::RGBA32F, levels }
    }

    /// A 2D depth texture with one level.
    pub fn depth(width: u32, height: u32, depths: &[f32]) -> Self {
        let levels = vec![bytemuck::cast_slice(depths).to_vec()];
        Self { format: Format::DEPTH, levels, ..Self::rgba(width, height, &[]) }
    }

    pub(crate) fn each_level(&self) -> impl Iterator<Item = Level<'_>> {
        (0..).zip(&self.levels).map(|(index, bytes)| {
            let [width, height, depth] = self.size.map(|side| side.unbounded_shr(index).max(1));
            Level { index, size: [width, height, if self.shape == Shape::D3 { depth } else { self.size[2] }], bytes }
        })
    }

    /// Drivers trust the sizes they are given, and would read past a short level.
    pub(crate) fn check(&self) -> Result<()> {
        for Level { index, size: [width, height, slices], bytes } in self.each_level() {
            let texels = bytes.len() / self.format.size;
            if texels != width as usize * height as usize * slices as usize {
                return Err(format!("level {index} is {width}x{height} but has {texels} texels in {slices} slices"));
            }
        }
        Ok(())
    }

    /// No API uploads samples, so a draw copies them: the layers that it reads, and its two stages.
    pub(crate) fn sample_copier(&self, version: &str) -> (Self, [String; 2]) {
        let layers = Self { shape: Shape::D2Array, ..self.clone() };
        let prefix = self.format.glsl_prefix();
        let (declaration, assignment) = match self.format {
            Format::DEPTH => (String::new(), "gl_FragDepth = texel.x"),
            _ => (format!("layout(location = 0) out highp {prefix}vec4 color;"), "color = texel"),
        };
        let vertex = format!(
            "#version {version}
            #ifdef VULKAN
            #define gl_VertexID gl_VertexIndex
            #endif
            void main() {{ gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }}"
        );
        let fragment = format!(
            "#version {version}
            layout(binding = 0) uniform highp {prefix}sampler2DArray layers;
            {declaration}
            void main() {{
                highp {prefix}vec4 texel = texelFetch(layers, ivec3(gl_FragCoord.xy, gl_SampleID), 0);
                {assignment};
            }}"
        );
        (layers, [vertex, fragment])
    }
}
