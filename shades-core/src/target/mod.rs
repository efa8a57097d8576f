//! The languages that shades emits, and what each can do.

mod clip;
mod feature;
mod requirements;

pub(crate) use clip::ClipConversion;
pub use clip::ClipSpace;
pub use feature::Feature;
pub use requirements::Requirements;

use core::fmt;

/// A version of GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Glsl {
    /// OpenGL 3.3.
    Core330,
    /// OpenGL 4.0.
    Core400,
    /// OpenGL 4.1, the last on macOS.
    Core410,
    /// OpenGL 4.2.
    Core420,
    /// OpenGL 4.3.
    Core430,
    /// OpenGL 4.4.
    Core440,
    /// OpenGL 4.5.
    Core450,
    /// OpenGL 4.6.
    Core460,
    /// OpenGL ES 3.0 and WebGL 2.
    Es300,
    /// OpenGL ES 3.1.
    Es310,
    /// OpenGL ES 3.2.
    Es320,
    /// Vulkan's dialect, with descriptor sets and separate samplers.
    Vulkan450,
}

/// The SPIR-V of a version of Vulkan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spirv {
    /// SPIR-V 1.0.
    Vulkan1_0,
    /// SPIR-V 1.3.
    Vulkan1_1,
    /// SPIR-V 1.5.
    Vulkan1_2,
    /// SPIR-V 1.6.
    Vulkan1_3,
}

impl Glsl {
    /// Every version, oldest first within each family.
    pub const ALL: [Self; 12] = [
        Self::Core330,
        Self::Core400,
        Self::Core410,
        Self::Core420,
        Self::Core430,
        Self::Core440,
        Self::Core450,
        Self::Core460,
        Self::Es300,
        Self::Es310,
        Self::Es320,
        Self::Vulkan450,
    ];

    /// The versions of desktop OpenGL, oldest first.
    pub const DESKTOP: [Self; 8] = *Self::ALL.first_chunk().unwrap();

    /// The versions of OpenGL ES, oldest first.
    pub const ES: [Self; 3] = [Self::Es300, Self::Es310, Self::Es320];

    /// The number in the `#version` line.
    pub const fn number(self) -> u32 {
        [330, 400, 410, 420, 430, 440, 450, 460, 300, 310, 320, 450][self as usize]
    }

    /// Whether this is GLSL ES.
    pub const fn is_es(self) -> bool {
        matches!(self, Self::Es300 | Self::Es310 | Self::Es320)
    }
}

impl Spirv {
    /// Every version, oldest first.
    pub const ALL: [Self; 4] = [Self::Vulkan1_0, Self::Vulkan1_1, Self::Vulkan1_2, Self::Vulkan1_3];
}

/// Either kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// GLSL text.
    Glsl(Glsl),
    /// SPIR-V words.
    Spirv(Spirv),
}

impl Target {
    /// Whether resources are bound by Vulkan's rules rather than OpenGL's.
    pub fn is_vulkan(self) -> bool {
        matches!(self, Self::Spirv(_) | Self::Glsl(Glsl::Vulkan450))
    }

    /// Desktop OpenGL ignores `mediump`.
    pub(crate) fn has_precisions(self) -> bool {
        !matches!(self, Self::Glsl(version) if Glsl::DESKTOP.contains(&version))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Glsl(version) => write!(formatter, "Glsl::{version:?}"),
            Self::Spirv(version) => write!(formatter, "Spirv::{version:?}"),
        }
    }
}

impl From<Glsl> for Target {
    fn from(version: Glsl) -> Self {
        Self::Glsl(version)
    }
}

impl From<Spirv> for Target {
    fn from(version: Spirv) -> Self {
        Self::Spirv(version)
    }
}
