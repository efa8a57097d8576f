//! What the driver or the reflection refuses.

use crate::graph::StageKind;
use crate::interface::BytesError;
use core::fmt;

/// Why a program could not be made, or something could not be bound to it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum GlError {
    /// The output is [`Glsl::Vulkan450`](crate::Glsl::Vulkan450).
    VulkanDialect,
    /// The driver gave no shader or program object, for this reason.
    Create(String),
    /// The driver refused a stage.
    Compile {
        /// Which one.
        stage: StageKind,
        /// The driver's log.
        log: String,
        /// With debug information: the Rust file for each source number in the log.
        source_files: Vec<&'static str>,
    },
    /// The driver refused to link the stages, as it does for a program that is past its limits.
    Link {
        /// The driver's log.
        log: String,
    },
    /// No parameter of this kind has this name.
    Unknown {
        /// What was to be bound, such as `"texture"`.
        what: &'static str,
        /// The name that was given.
        name: String,
        /// The names of that kind that the program uses.
        known: Vec<&'static str>,
    },
    /// An array of textures or images was given another number of them.
    Count {
        /// The parameter.
        name: &'static str,
        /// How many it takes.
        expected: usize,
        /// How many were given.
        given: usize,
    },
    /// A loose uniform was given a value of another type.
    Value {
        /// The parameter.
        name: String,
        /// Both types.
        error: BytesError,
    },
}

impl fmt::Display for GlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::VulkanDialect => f.write_str("OpenGL cannot take `Glsl::Vulkan450`; emit a `Core` or `Es` version"),
            Self::Create(reason) => write!(f, "the driver gave no shader or program object: {reason}"),
            Self::Compile { stage, log, source_files } => {
                write!(f, "the driver refused the {stage} stage:\n{}", log.trim_end())?;
                source_files.iter().enumerate().skip(1).try_for_each(|(at, file)| write!(f, "\nsource {at} is {file}"))
            }
            Self::Link { log } => write!(f, "the driver refused to link the program:\n{}", log.trim_end()),
            Self::Unknown { what, name, known } if known.is_empty() => {
                write!(f, "the program has no {what} `{name}`, and uses no other")
            }
            Self::Unknown { what, name, known } => {
                write!(f, "the program has no {what} `{name}`; it has `{}`", known.join("`, `"))
            }
            Self::Count { name, expected, given } => write!(f, "`{name}` takes {expected}, but was given {given}"),
            Self::Value { name, error } => write!(f, "cannot set `{name}`: {error}"),
        }
    }
}

// `unwrap` and `main` print this form, in which a log must keep its lines.
impl fmt::Debug for GlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for GlError {}
