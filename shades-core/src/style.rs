//! The options that change how the output is written: debug information, names and precision.

use crate::options::Options;
use core::fmt;
use std::sync::Arc;

/// By default all of it is off.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub has_names: bool,
    pub has_lines: bool,
    pub read_source: Option<TextFunction<Option<String>>>,
    pub hash_name: Option<TextFunction<u64>>,
    pub is_minified: bool,
    pub is_mediump: bool,
}

/// A function of the user's, from a file's or variable's name to a `T`.
#[derive(Clone)]
pub(crate) struct TextFunction<T>(pub Arc<dyn Fn(&str) -> T + Send + Sync>);

impl<T> fmt::Debug for TextFunction<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("<function>")
    }
}

impl<Version> Options<Version> {
    /// Makes debuggers and driver logs point at Rust's files, lines and names.
    ///
    /// GLSL gets `#line`, and SPIR-V gets `OpLine`, `OpSource` and `OpName`. The code is otherwise the same.
    pub fn debug_info(mut self) -> Self {
        (self.settings.style.has_lines, self.settings.style.has_names) = (true, true);
        self
    }

    /// Lets a fragment stage compute its colours at half precision, in GLSL ES and for Vulkan.
    ///
    /// Only the float variables and parameters that reach nothing but a colour are affected. Integers, branches,
    /// texture coordinates, depth, uniforms and varyings keep their full precision.
    pub fn mediump(mut self) -> Self {
        self.settings.style.is_mediump = true;
        self
    }

    /// For SPIR-V: adds `OpName` and `OpMemberName`, but no lines.
    pub fn debug_names(mut self) -> Self {
        self.settings.style.has_names = true;
        self
    }

    /// As [`Self::debug_info`], and SPIR-V embeds the text that `read` gives for each Rust file, for a debugger to show.
    ///
    /// A path is as `file!()` gives it. For `None`, the module only names the file.
    pub fn embed_source(mut self, read: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Self {
        self.settings.style.read_source = Some(TextFunction(Arc::new(read)));
        self.debug_info()
    }

    /// For GLSL: leaves out needless space, and gives the shortest names to what no host or other stage can see.
    pub fn minify(mut self) -> Self {
        self.settings.style.is_minified = true;
        self
    }

    /// For GLSL: replaces each name by `h_` and its `hash` in hexadecimal. Built-ins and `main` stay.
    ///
    /// `hash` is called once for each name, and the reflection gives the new names.
    pub fn hash_names(mut self, hash: impl Fn(&str) -> u64 + Send + Sync + 'static) -> Self {
        self.settings.style.hash_name = Some(TextFunction(Arc::new(hash)));
        self
    }
}
