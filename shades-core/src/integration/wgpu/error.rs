//! What can go wrong between a shader and a draw.

use crate::interface::BytesError;
use core::fmt;

/// Why a pipeline could not be made or given its data.
///
/// A mistake in a call of wgpu's own, such as a draw into the wrong kind of target, goes to wgpu's error handler.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum PipelineError {
    /// The device was made without these features.
    MissingFeatures(wgpu::Features),
    /// The device was made with too low a limit.
    Limit {
        /// The field of [`wgpu::Limits`].
        name: &'static str,
        /// What the shader needs.
        needed: u64,
    },
    /// There is not one target for each of the fragment stage's colours.
    Targets {
        /// The names of the colours.
        outputs: Vec<String>,
        /// The number of targets.
        given: usize,
    },
    /// A target's format cannot take the colour that goes to it.
    Target {
        /// The name of the colour.
        output: String,
        /// The target's format.
        format: wgpu::TextureFormat,
        /// What is wrong, and what to do.
        reason: String,
    },
    /// The format for the depth test has no depth and no stencil.
    NotDepth(wgpu::TextureFormat),
    /// A value is larger than the buffer that it is to replace the contents of.
    TooLong {
        /// The type in the buffer.
        ty: &'static str,
        /// The bytes of the value.
        needed: u64,
        /// The bytes of the buffer.
        size: u64,
    },
    /// A dispatch needs more workgroups along one axis than the device allows.
    TooManyWorkgroups {
        /// Those along that axis.
        needed: u32,
        /// The device's `max_compute_workgroups_per_dimension`.
        limit: u32,
    },
    /// The buffer was not made to hold indices.
    NotIndices,
    /// The program has this name, but another call gives it its value.
    OtherCall {
        /// The name that was given.
        name: String,
        /// The method of [`Pipeline`](super::Pipeline) that takes it.
        call: &'static str,
    },
    /// The program declares nothing of this name that the call could mean.
    UnknownName {
        /// The name that was given.
        name: String,
        /// The names that it could have been.
        known: Vec<&'static str>,
    },
    /// Part of a set was bound, but not these resources.
    Unbound(Vec<&'static str>),
    /// None of the bindings has these resources or vertex buffers.
    Missing(Vec<&'static str>),
    /// What was given is not what the shader declares under that name.
    Mismatch {
        /// The resource or vertex buffer.
        name: &'static str,
        /// What is wrong, and what to do.
        reason: String,
    },
    /// Bindings from another pipeline have the resource of this name in a set with another layout.
    OtherLayout(&'static str),
    /// A value has the wrong type, or a buffer holds no valid value.
    Bytes(BytesError),
    /// The device could not hand back a buffer, for this reason.
    Read(String),
    /// wgpu refused something else, with this message. A browser's WebGPU logs those instead.
    Refused(String),
}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REQUIRE: &str = "call `shader.require(&mut descriptor)` before requesting the device";
        match self {
            Self::MissingFeatures(features) => write!(f, "the device lacks the features {features}; {REQUIRE}"),
            Self::Limit { name, needed } => write!(f, "the device's `{name}` must be at least {needed}; {REQUIRE}"),
            Self::Targets { outputs, given } => {
                write!(
                    f,
                    "call `target` once for each colour of the fragment stage ({}), not {given} times",
                    outputs.join(", ")
                )
            }
            Self::Target { output, format, reason } => write!(f, "`{output}` cannot go to `{format:?}`: {reason}"),
            Self::NotDepth(format) => {
                write!(f, "`{format:?}` holds no depth; give `depth` a format such as `Depth32Float`")
            }
            Self::TooLong { ty, needed, size } => {
                write!(
                    f,
                    "the buffer of `{ty}` has {size} bytes, and this value {needed}; make a new buffer and bind that"
                )
            }
            Self::TooManyWorkgroups { needed, limit } => write!(
                f,
                "that takes {needed} workgroups along one axis, and the device allows {limit}; \
                use larger workgroups or a second axis"
            ),
            Self::NotIndices => f.write_str("to draw from a buffer of indices, make it with `Buffer::indices`"),
            Self::OtherCall { name, call } => write!(f, "`{name}` gets its value from `pipeline.{call}`"),
            Self::UnknownName { name, known } if known.is_empty() => write!(f, "the program has no `{name}`"),
            Self::UnknownName { name, known } => write!(f, "the program has no `{name}`; it has: {}", known.join(", ")),
            Self::Unbound(names) => {
                write!(f, "a set is bound in one call, and this one also needs: {}", names.join(", "))
            }
            Self::Missing(names) => write!(f, "nothing is bound for: {}", names.join(", ")),
            Self::Mismatch { name, reason } => write!(f, "`{name}` {reason}"),
            Self::OtherLayout(name) => write!(
                f,
                "`{name}` was bound for a pipeline whose set has another layout; bind it for this one, \
                or share the resources as a `#[shader(bind_group)]` struct"
            ),
            Self::Bytes(error) => error.fmt(f),
            Self::Read(reason) => write!(f, "the buffer could not be read: {reason}"),
            Self::Refused(message) => write!(f, "wgpu refuses this: {}", message.trim_end()),
        }
    }
}

// `fn main() -> Result<..>` and `unwrap` print this form.
impl fmt::Debug for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for PipelineError {}

impl From<BytesError> for PipelineError {
    fn from(error: BytesError) -> Self {
        Self::Bytes(error)
    }
}

impl PipelineError {
    pub(super) fn unknown(name: &str, known: impl Iterator<Item = &'static str>) -> Self {
        Self::UnknownName { name: name.to_owned(), known: known.collect() }
    }
}
