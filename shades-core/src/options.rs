//! The choices that are made when a program is emitted.

use crate::error::Error;
use crate::interface::{Limits, Rules, Shift};
use crate::ir::Reader;
use crate::link::{self, Builder, Definition, Editor, Pass, ShaderFn};
use crate::style::Style;
use crate::target::{ClipConversion, ClipSpace, Glsl, Spirv};
use crate::witness::{Value, Written};
use std::borrow::Cow;

/// How to emit GLSL. A bare [`Glsl`] converts into this.
pub type GlslOptions = Options<Glsl>;

/// How to emit SPIR-V. A bare [`Spirv`] converts into this.
pub type SpirvOptions = Options<Spirv>;

/// A version of GLSL or SPIR-V, and all else that can be chosen at emit time.
#[derive(Clone, Debug, Default)]
pub struct Options<Version> {
    /// The version to write.
    pub version: Version,
    pub(crate) settings: Settings,
}

/// The part of [`Options`] that means the same for every target. The default allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub clip_space: Option<ClipConversion>,
    pub definitions: Vec<Definition>,
    pub rewrites: Vec<Pass>,
    pub rules: Rules,
    pub given: Vec<Given>,
    pub reader: Reader,
    pub style: Style,
}

/// The value for a specialisation constant.
#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub name: Cow<'static, str>,
    pub value: Written,
}

impl<Version> Options<Version> {
    /// The defaults for a [`Glsl`] or [`Spirv`] version.
    pub fn new(version: Version) -> Self {
        Self { version, settings: Settings::default() }
    }

    /// The same settings for another version, also of the other language.
    pub fn with_version<Other>(&self, version: Other) -> Options<Other> {
        Options { version, settings: self.settings.clone() }
    }

    /// Gives the `#[spec_constant]` parameter of this name its value, in every stage that has it. Branches on it fold,
    /// and the resources that only dead code used leave the output and the reflection.
    ///
    /// An unknown name or another type is an error at emit time. A later value replaces an earlier one.
    ///
    /// ```
    /// use shades_core::prelude::*;
    ///
    /// #[shader(fragment)]
    /// fn paint(#[spec_constant(default = true)] tinted: bool, #[uniform] tint: &Vec4) -> Vec4 {
    ///     if tinted { *tint } else { Vec4::ONE }
    /// }
    ///
    /// let plain = paint::stage().spirv(Options::new(Spirv::Vulkan1_1).specialize("tinted", false))?;
    /// assert!(plain.reflection.resources.is_empty());
    /// # Ok::<(), shades_core::Error>(())
    /// ```
    pub fn specialize<T: Value>(mut self, name: impl Into<Cow<'static, str>>, value: T) -> Self {
        self.settings.given.push(Given { name: name.into(), value: Written::of(&value) });
        self
    }

    /// Sets the descriptor set of the resources that name none. It starts as 0.
    pub fn default_set(mut self, set: u32) -> Self {
        self.settings.rules.default_set = set;
        self
    }

    /// Adds a shift of bindings.
    pub fn shift(mut self, shift: Shift) -> Self {
        self.settings.rules.shifts.push(shift);
        self
    }

    /// Sets the device's limits, which every binding and location must stay within.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.rules.limits = limits;
        self
    }

    /// Edits the linked program, before its bindings are given out. Several rewrites run in order.
    #[track_caller]
    pub fn rewrite(mut self, rewrite: impl Fn(&mut Editor) -> Result<(), Error> + Send + Sync + 'static) -> Self {
        self.settings.rewrites.push(Pass::new(rewrite));
        self
    }

    /// Gives the `#[shader]` function `F` a body that is built at emit time, from the values of its parameters.
    #[track_caller]
    pub fn define<F: ShaderFn>(
        mut self,
        body: impl Fn(&mut Builder, &[link::Value]) -> Result<link::Value, Error> + Send + Sync + 'static,
    ) -> Self {
        self.settings.definitions.push(Definition::new::<F>(body));
        self
    }

    /// Converts each position that the shader gives in the space `from`, for an API that expects `to`.
    ///
    /// The last stage before the rasteriser does it. Without this, positions stay as they are.
    pub fn clip_space(mut self, from: ClipSpace, to: ClipSpace) -> Self {
        self.settings.clip_space = (from != to).then_some(ClipConversion { from, to });
        self
    }
}

impl SpirvOptions {
    /// Spells the output so that naga, and so wgpu's `ShaderSource::SpirV`, reads it with the same meaning. What wgpu
    /// lacks is an error. Do not hand such output straight to Vulkan.
    ///
    /// Each element of an array of images, or of up to 16 textures, takes a binding of its own.
    pub fn for_naga(mut self) -> Self {
        self.settings.reader = Reader::Naga;
        self
    }

    /// As [`Self::for_naga`], for output that only the `wgpu` feature will read, such as that of a build script.
    ///
    /// It can have `layers()`, and a `load` through an array of more than 16 textures. A `#[spec_constant]` that is
    /// given no value has its default.
    pub fn for_wgpu(mut self) -> Self {
        self.settings.reader = Reader::MendedNaga;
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
