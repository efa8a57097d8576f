//! The choices that are made when a program is emitted.

use crate::target::{ClipConversion, ClipSpace, Glsl, Spirv};

/// How to emit GLSL. A bare [`Glsl`] converts into this.
pub type GlslOptions = Options<Glsl>;

/// How to emit SPIR-V. A bare [`Spirv`] converts into this.
pub type SpirvOptions = Options<Spirv>;

/// A version of GLSL or SPIR-V, and all else that can be chosen at emit time.
#[derive(Clone, Debug)]
pub struct Options<Version> {
    /// The version to write.
    pub version: Version,
    pub(crate) settings: Settings,
}

/// The part of [`Options`] that means the same for every target. The default allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub clip_space: Option<ClipConversion>,
}

impl<Version> Options<Version> {
    /// The defaults for a [`Glsl`] or [`Spirv`] version.
    pub fn new(version: Version) -> Self {
        Self { version, settings: Settings::default() }
    }

    /// Converts each position that the shader gives in the space `from`, for an API that expects `to`.
    ///
    /// The last stage before the rasteriser does it. Without this, positions stay as they are.
    pub fn clip_space(mut self, from: ClipSpace, to: ClipSpace) -> Self {
        self.settings.clip_space = (from != to).then_some(ClipConversion { from, to });
        self
    }
}

impl From<Glsl> for GlslOptions {
    fn from(version: Glsl) -> Self {
        Self::new(version)
    }
}

impl From<Spirv> for SpirvOptions {
    fn from(version: Spirv) -> Self {
        Self::new(version)
    }
}
