//! The formats of textures and storage images.

use ash::vk;

/// How a texel is stored. The names are OpenGL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    name: &'static str,
    pub(crate) opengl: u32,
    pub(crate) vulkan: vk::Format,
    /// The bytes in a texel.
    pub size: usize,
}

macro_rules! formats {
    ($($name:ident: $vulkan:ident, $size:literal;)*) => {
        #[expect(missing_docs, reason = "the names say it all")]
        impl Format {
            $(pub const $name: Self =
                Self { name: stringify!($name), opengl: glow::$name, vulkan: vk::Format::$vulkan, size: $size };)*
            const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

formats! {
    RGBA8: R8G8B8A8_UNORM, 4;
    RGBA8_SNORM: R8G8B8A8_SNORM, 4;
    RGBA8UI: R8G8B8A8_UINT, 4;
    RGBA8I: R8G8B8A8_SINT, 4;
    RGBA16: R16G16B16A16_UNORM, 8;
    RGBA16_SNORM: R16G16B16A16_SNORM, 8;
    RGBA16UI: R16G16B16A16_UINT, 8;
    RGBA16I: R16G16B16A16_SINT, 8;
    RGBA16F: R16G16B16A16_SFLOAT, 8;
    RGBA32UI: R32G32B32A32_UINT, 16;
    RGBA32I: R32G32B32A32_SINT, 16;
    RGBA32F: R32G32B32A32_SFLOAT, 16;
    RG8: R8G8_UNORM, 2;
    RG8_SNORM: R8G8_SNORM, 2;
    RG8UI: R8G8_UINT, 2;
    RG8I: R8G8_SINT, 2;
    RG16: R16G16_UNORM, 4;
    RG16_SNORM: R16G16_SNORM, 4;
    RG16UI: R16G16_UINT, 4;
    RG16I: R16G16_SINT, 4;
    RG16F: R16G16_SFLOAT, 4;
    RG32UI: R32G32_UINT, 8;
    RG32I: R32G32_SINT, 8;
    RG32F: R32G32_SFLOAT, 8;
    R8: R8_UNORM, 1;
    R8_SNORM: R8_SNORM, 1;
    R8UI: R8_UINT, 1;
    R8I: R8_SINT, 1;
    R16: R16_UNORM, 2;
    R16_SNORM: R16_SNORM, 2;
    R16UI: R16_UINT, 2;
    R16I: R16_SINT, 2;
    R16F: R16_SFLOAT, 2;
    R32UI: R32_UINT, 4;
    R32I: R32_SINT, 4;
    R32F: R32_SFLOAT, 4;
    RGB10_A2: A2B10G10R10_UNORM_PACK32, 4;
    RGB10_A2UI: A2B10G10R10_UINT_PACK32, 4;
    R11F_G11F_B10F: B10G11R11_UFLOAT_PACK32, 4;
    DEPTH_COMPONENT32F: D32_SFLOAT, 4;
}

impl Format {
    /// One float of depth.
    pub const DEPTH: Self = Self::DEPTH_COMPONENT32F;

    /// The format that GLSL calls `name`, such as `rgba8_snorm`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name.eq_ignore_ascii_case(name))
    }

    /// What GLSL puts before `vec4` and `sampler` for it.
    pub(crate) fn glsl_prefix(self) -> &'static str {
        match self.name.as_bytes() {
            [.., b'U', b'I'] => "u",
            [.., b'I'] => "i",
            _ => "",
        }
    }
}
