//! What every compiler is asked to do, and what it hands back.

/// A fragment shader in the peers' languages. `shaders/` under `src` has it in Rust.
pub struct Shader {
    pub name: &'static str,
    pub wgsl: &'static str,
    pub glsl: &'static str,
}

macro_rules! shader {
    ($directory:expr, $name:literal) => {
        Shader {
            name: $name,
            wgsl: include_str!(concat!($directory, "/", $name, ".wgsl")),
            glsl: include_str!(concat!($directory, "/", $name, ".frag")),
        }
    };
}

/// Tuning has used the first three only.
pub const SHADERS: &[Shader] = &[
    shader!("../shaders", "sprite"),
    shader!("../shaders", "pbr"),
    shader!(env!("OUT_DIR"), "generated"),
    #[cfg(feature = "full")]
    shader!(env!("OUT_DIR"), "small"),
    #[cfg(feature = "full")]
    shader!(env!("OUT_DIR"), "large"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// SPIR-V 1.3, for Vulkan 1.1.
    Spirv,
    /// Desktop GLSL 4.50.
    Glsl,
}

impl Output {
    pub const ALL: [Self; 2] = [Self::Spirv, Self::Glsl];

    pub fn name(self) -> &'static str {
        ["SPIR-V", "GLSL"][self as usize]
    }
}

pub enum Code {
    Spirv(Vec<u32>),
    Glsl(String),
}

impl Code {
    /// The number of SPIR-V instructions, or of bytes of GLSL.
    pub fn size(&self) -> usize {
        const HEADER_WORDS: usize = 5;
        match self {
            Self::Spirv(words) => {
                let next = |&start: &usize| Some(start + (words.get(start)? >> 16).max(1) as usize);
                let starts = std::iter::successors(Some(HEADER_WORDS), next);
                starts.take_while(|&start| start < words.len()).count()
            }
            Self::Glsl(text) => text.len(),
        }
    }
}
