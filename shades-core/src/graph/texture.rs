//! The kinds of texture, image and sampler, and the operations on them.

use super::{Format, Scalar};
use crate::target::Feature;
use spirv::{Dim, ImageOperands, Op};

/// A resource that a shader can use but not copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Handle {
    /// A texture, such as [`Texture2D`](crate::Texture2D) or [`TextureDepthCube`](crate::TextureDepthCube).
    Texture(Dimension, SampleType),
    /// A storage image, such as [`Image2D`](crate::Image2D).
    Image(Dimension, Format),
    /// [`Sampler`](crate::Sampler)
    Sampler,
    /// [`SamplerComparison`](crate::SamplerComparison)
    SamplerComparison,
}

/// What reading a texture gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SampleType {
    /// `Vec4`, from a float or normalised format.
    Float,
    /// `IVec4`
    Sint,
    /// `UVec4`
    Uint,
    /// `f32`, from a depth format.
    Depth,
}

/// What a program does with a storage image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageAccess {
    /// It stores nothing.
    ReadOnly,
    /// It loads nothing.
    WriteOnly,
    /// It loads and stores.
    ReadWrite,
}

impl SampleType {
    pub(crate) const fn scalar(self) -> Scalar {
        match self {
            Self::Float | Self::Depth => Scalar::F32,
            Self::Sint => Scalar::I32,
            Self::Uint => Scalar::U32,
        }
    }
}

impl Handle {
    /// Whether its size depends on a level.
    pub(crate) fn has_levels(self) -> bool {
        matches!(self, Self::Texture(dimension, _) if dimension != Dimension::D2Multisampled)
    }

    /// The dimension and sample type of a texture or image.
    pub const fn texels(self) -> Option<(Dimension, SampleType)> {
        match self {
            Self::Texture(dimension, sample_type) => Some((dimension, sample_type)),
            Self::Image(dimension, format) => Some((dimension, format.sample_type())),
            Self::Sampler | Self::SamplerComparison => None,
        }
    }
}

pub(crate) struct DimensionInfo {
    /// The lanes of a size, without the layers.
    pub size: u32,
    pub has_layers: bool,
    /// How GLSL's type names end.
    pub glsl: &'static str,
    pub spirv: Dim,
    pub feature: Option<Feature>,
}

macro_rules! dimensions {
    ($($(#[$doc:meta])* $name:ident: $size:literal, $has_layers:literal, $glsl:literal, $spirv:ident, $feature:expr;)*) => {
        /// The shape of a texture or image, which the view that is bound to it must have.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Dimension {
            $($(#[$doc])* $name,)*
        }

        impl Dimension {
            pub(crate) const fn info(self) -> &'static DimensionInfo {
                match self {
                    $(Self::$name => &DimensionInfo {
                        size: $size, has_layers: $has_layers, glsl: $glsl, spirv: Dim::$spirv, feature: $feature,
                    },)*
                }
            }
        }
    };
}

dimensions! {
    /// One picture.
    D2: 2, false, "2D", Dim2D, None;
    /// Layers of pictures.
    D2Array: 2, true, "2DArray", Dim2D, None;
    /// One picture with several samples in each texel.
    D2Multisampled: 2, false, "2DMS", Dim2D, Some(Feature::MultisampledTextures);
    /// A volume.
    D3: 3, false, "3D", Dim3D, None;
    /// Six faces.
    Cube: 2, false, "Cube", DimCube, None;
    /// Layers of cubes.
    CubeArray: 2, true, "CubeArray", DimCube, Some(Feature::CubeArrays);
}

pub(crate) struct TextureOpInfo {
    pub glsl: &'static str,
    /// The instruction, and how it marks the operands that it need not have.
    pub spirv: (Op, ImageOperands),
    pub feature: Option<Feature>,
}

macro_rules! texture_ops {
    ($($(#[$doc:meta])* $name:ident $function:ident: $glsl:literal, $op:ident $operands:ident, $feature:expr;)*) => {
        /// An operation on a texture or image. The operands are that, a sampler if it samples, and the rest.
        ///
        /// In a graph the rest are the Rust method's arguments. In the output they are as described here: a layer is
        /// the coordinate's last lane, integers are signed, and each is in bounds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum TextureOp {
            $($(#[$doc])* $name,)*
        }

        impl TextureOp {
            pub(crate) const fn info(self) -> &'static TextureOpInfo {
                match self {
                    $(Self::$name => &TextureOpInfo {
                        glsl: $glsl, spirv: (Op::$op, ImageOperands::$operands), feature: $feature,
                    },)*
                }
            }
        }

        /// The operations under the names that the library calls them by.
        #[allow(non_upper_case_globals, dead_code, reason = "the linker chooses some by the kind of texture")]
        pub(crate) mod functions {
            use crate::graph::{Fact, Operation, TextureOp};
            $(pub const $function: Fact = Fact::Operation(Operation::Texture(TextureOp::$name));)*
        }
    };
}

texture_ops! {
    /// At a coordinate, with the level of detail taken from derivatives.
    Sample sample: "texture", ImageSampleImplicitLod NONE, None;
    /// The same, and a bias that is added to the level.
    SampleBias sample_bias: "texture", ImageSampleImplicitLod BIAS, None;
    /// At a coordinate and level of detail.
    SampleLevel sample_level: "textureLod", ImageSampleExplicitLod LOD, None;
    /// At a coordinate, with its derivatives in x and y.
    SampleGradient sample_gradient: "textureGrad", ImageSampleExplicitLod GRAD, None;
    /// At a coordinate, against a depth, with the level of detail taken from derivatives.
    SampleCompare sample_compare: "texture", ImageSampleDrefImplicitLod NONE, None;
    /// At a coordinate, against a depth, in level 0.
    SampleCompareLevel sample_compare_level: "textureLod", ImageSampleDrefExplicitLod LOD, None;
    /// The four texels around a coordinate, in one constant channel.
    Gather gather: "textureGather", ImageGather NONE, Some(Feature::TextureGather);
    /// The four texels around a coordinate, each against a depth.
    GatherCompare gather_compare: "textureGather", ImageDrefGather NONE, Some(Feature::TextureGather);
    /// One texel by position and level.
    Load texel_fetch: "texelFetch", ImageFetch LOD, None;
    /// One sample by position and index.
    LoadSample sample_fetch: "texelFetch", ImageFetch SAMPLE, None;
    /// One texel of an image by position.
    Read image_load: "imageLoad", ImageRead NONE, None;
    /// A position in an image, and its new texel.
    Write image_store: "imageStore", ImageWrite NONE, None;
    /// The size of level 0, and the layers.
    Size texture_size: "textureSize", ImageQuerySize NONE, None;
    /// In a graph only: the number of layers.
    Layers texture_layers: "", Nop NONE, None;
    /// The number of levels.
    Levels texture_levels: "textureQueryLevels", ImageQueryLevels NONE, Some(Feature::LevelCount);
    /// The number of samples in a texel.
    Samples texture_samples: "textureSamples", ImageQuerySamples NONE, Some(Feature::SampleCount);
}

impl TextureOp {
    pub(crate) fn samples(self) -> bool {
        self as u8 <= Self::GatherCompare as u8
    }

    pub(crate) fn is_query(self) -> bool {
        self as u8 >= Self::Size as u8
    }

    /// Whether it takes a depth and gives one float.
    pub(crate) fn compares(self) -> bool {
        matches!(self, Self::SampleCompare | Self::SampleCompareLevel)
    }

    /// See [`Primitive::is_derivative`](super::Primitive::is_derivative).
    pub(crate) fn is_derivative(self) -> bool {
        matches!(self, Self::Sample | Self::SampleBias | Self::SampleCompare)
    }
}
