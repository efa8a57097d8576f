//! The formats of storage images, in one table.

use super::SampleType;
use spirv::ImageFormat;

/// Calls `each` with the rows of the table: the name, the Rust texel, each channel's encoding and bits, and the
/// names in GLSL, OpenGL and SPIR-V.
macro_rules! for_formats {
    ($each:ident) => {
        $each! {
            // Every target with images has these.
            Rgba8Unorm: Vec4, Unorm [8, 8, 8, 8], "rgba8", RGBA8, Rgba8;
            Rgba8Snorm: Vec4, Snorm [8, 8, 8, 8], "rgba8_snorm", RGBA8_SNORM, Rgba8Snorm;
            Rgba8Uint: UVec4, Uint [8, 8, 8, 8], "rgba8ui", RGBA8UI, Rgba8ui;
            Rgba8Sint: IVec4, Sint [8, 8, 8, 8], "rgba8i", RGBA8I, Rgba8i;
            Rgba16Uint: UVec4, Uint [16, 16, 16, 16], "rgba16ui", RGBA16UI, Rgba16ui;
            Rgba16Sint: IVec4, Sint [16, 16, 16, 16], "rgba16i", RGBA16I, Rgba16i;
            Rgba16Float: Vec4, Float [16, 16, 16, 16], "rgba16f", RGBA16F, Rgba16f;
            Rgba32Uint: UVec4, Uint [32, 32, 32, 32], "rgba32ui", RGBA32UI, Rgba32ui;
            Rgba32Sint: IVec4, Sint [32, 32, 32, 32], "rgba32i", RGBA32I, Rgba32i;
            Rgba32Float: Vec4, Float [32, 32, 32, 32], "rgba32f", RGBA32F, Rgba32f;
            R32Uint: u32, Uint [32], "r32ui", R32UI, R32ui;
            R32Sint: i32, Sint [32], "r32i", R32I, R32i;
            R32Float: f32, Float [32], "r32f", R32F, R32f;
            // These need `Feature::ExtendedImageFormats`.
            Rgba16Unorm: Vec4, Unorm [16, 16, 16, 16], "rgba16", RGBA16, Rgba16;
            Rgba16Snorm: Vec4, Snorm [16, 16, 16, 16], "rgba16_snorm", RGBA16_SNORM, Rgba16Snorm;
            Rg8Unorm: Vec2, Unorm [8, 8], "rg8", RG8, Rg8;
            Rg8Snorm: Vec2, Snorm [8, 8], "rg8_snorm", RG8_SNORM, Rg8Snorm;
            Rg8Uint: UVec2, Uint [8, 8], "rg8ui", RG8UI, Rg8ui;
            Rg8Sint: IVec2, Sint [8, 8], "rg8i", RG8I, Rg8i;
            Rg16Unorm: Vec2, Unorm [16, 16], "rg16", RG16, Rg16;
            Rg16Snorm: Vec2, Snorm [16, 16], "rg16_snorm", RG16_SNORM, Rg16Snorm;
            Rg16Uint: UVec2, Uint [16, 16], "rg16ui", RG16UI, Rg16ui;
            Rg16Sint: IVec2, Sint [16, 16], "rg16i", RG16I, Rg16i;
            Rg16Float: Vec2, Float [16, 16], "rg16f", RG16F, Rg16f;
            Rg32Uint: UVec2, Uint [32, 32], "rg32ui", RG32UI, Rg32ui;
            Rg32Sint: IVec2, Sint [32, 32], "rg32i", RG32I, Rg32i;
            Rg32Float: Vec2, Float [32, 32], "rg32f", RG32F, Rg32f;
            R8Unorm: f32, Unorm [8], "r8", R8, R8;
            R8Snorm: f32, Snorm [8], "r8_snorm", R8_SNORM, R8Snorm;
            R8Uint: u32, Uint [8], "r8ui", R8UI, R8ui;
            R8Sint: i32, Sint [8], "r8i", R8I, R8i;
            R16Unorm: f32, Unorm [16], "r16", R16, R16;
            R16Snorm: f32, Snorm [16], "r16_snorm", R16_SNORM, R16Snorm;
            R16Uint: u32, Uint [16], "r16ui", R16UI, R16ui;
            R16Sint: i32, Sint [16], "r16i", R16I, R16i;
            R16Float: f32, Float [16], "r16f", R16F, R16f;
            Rgb10a2Unorm: Vec4, Unorm [10, 10, 10, 2], "rgb10_a2", RGB10_A2, Rgb10A2;
            Rgb10a2Uint: UVec4, Uint [10, 10, 10, 2], "rgb10_a2ui", RGB10_A2UI, Rgb10a2ui;
            Rg11b10Ufloat: Vec3, Ufloat [11, 11, 10], "r11f_g11f_b10f", R11F_G11F_B10F, R11fG11fB10f;
        }
    };
}
pub(crate) use for_formats;

/// What a channel's bits mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Unorm,
    Snorm,
    Uint,
    Sint,
    Float,
    /// A float without a sign.
    Ufloat,
}

pub(crate) struct FormatInfo {
    pub encoding: Encoding,
    /// By channel.
    pub bits: &'static [u32],
    pub glsl: &'static str,
    pub spirv: ImageFormat,
}

macro_rules! formats {
    ($($name:ident: $texel:ident, $encoding:ident $bits:expr, $glsl:literal, $opengl:ident, $spirv:ident;)*) => {
        /// How a storage image holds its texels. The names are wgpu's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = concat!("GLSL's `", $glsl, "`.")] $name,)*
        }

        impl Format {
            /// Every format, in order.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) const fn info(self) -> &'static FormatInfo {
                match self {
                    $(Self::$name => &FormatInfo {
                        encoding: Encoding::$encoding, bits: &$bits, glsl: $glsl, spirv: ImageFormat::$spirv,
                    },)*
                }
            }
        }
    };
}
for_formats!(formats);

impl Format {
    /// Its name in GLSL, which in capitals and after `GL_` is OpenGL's name for it.
    pub const fn glsl_name(self) -> &'static str {
        self.info().glsl
    }

    /// Whether its texels are floats, or signed or unsigned integers.
    pub const fn sample_type(self) -> SampleType {
        match self.info().encoding {
            Encoding::Uint => SampleType::Uint,
            Encoding::Sint => SampleType::Sint,
            _ => SampleType::Float,
        }
    }

    pub(crate) fn is_extended(self) -> bool {
        self as u8 > Self::R32Float as u8
    }

    /// Whether OpenGL ES can both load from and store to one image of this format.
    pub(crate) fn is_one_word(self) -> bool {
        self.info().bits == [32]
    }

    /// The least and greatest integer that a channel holds.
    pub(crate) fn limits(self, channel: usize) -> (i64, i64) {
        let count = 1 << self.info().bits[channel];
        if self.info().encoding == Encoding::Sint { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }
}
