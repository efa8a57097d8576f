//! What can go wrong between `stage()` and the output.

use crate::graph::{StageKind, Stages};
use crate::target::{Feature, Target};
use core::fmt;

/// Why a program could not be emitted, and the Rust line at fault.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What went wrong.
    pub kind: ErrorKind,
    /// The Rust file.
    pub file: &'static str,
    /// The line in that file.
    pub line: u32,
}

/// What went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The target lacks a feature that cannot be emulated.
    MissingFeature {
        /// What is missing.
        feature: Feature,
        /// The target that was asked for.
        target: Target,
        /// The first target that has it: of the same family, if any of those does.
        first: Target,
    },
    /// Functions call each other in a circle, given here from one of them back to itself.
    Recursion(Vec<&'static str>),
    /// An operation was reached from a stage that does not have it.
    WrongStage {
        /// The operation.
        what: &'static str,
        /// The stage that reached it.
        stage: StageKind,
        /// The stages that have it.
        allowed: Stages,
    },
    /// A function without `#[shader]` hides a shader function of the same name.
    NotAShaderFunction(&'static str),
    /// A value of this type is cloned, by an impl that shaders cannot see.
    UnseenClone(&'static str),
    /// A `usize` constant that 32 bits cannot hold.
    UsizeTooLarge(u64),
    /// An `isize` constant that 32 bits cannot hold.
    IsizeTooLarge(i64),
    /// Two resources, inputs or outputs want the same binding or location.
    Overlap(String, String),
    /// Two inputs or outputs share a location, but differ in scalar type or interpolation.
    SharedLocation(String, String),
    /// Two stages declare the resource of this name differently.
    ResourceMismatch(&'static str),
    /// A barrier that some invocations of a workgroup may reach while others do not.
    DivergentBarrier,
    /// A resource is in the set of a bind group that it is no member of.
    SetIsTaken {
        /// The set.
        set: u32,
        /// The group that has it.
        group: &'static str,
        /// The resource, or another group.
        other: &'static str,
    },
    /// A [`Resolver`](crate::Resolver) has refused a resource, input or output, or given it an impossible place.
    Refused {
        /// Its name.
        name: String,
        /// Why.
        reason: String,
    },
    /// A resource, input or output does not fit within the [`Limits`](crate::Limits).
    DeviceLimit {
        /// Its name.
        name: String,
        /// What the limit counts.
        what: &'static str,
        /// How many there may be.
        limit: u32,
    },
    /// Several bindings or locations are at fault. See [`Error::all`].
    Several(Vec<Error>),
    /// A value was given for a specialisation constant that no stage has.
    UnknownConstant {
        /// The name that was given.
        name: String,
        /// The names that the program has.
        known: Vec<&'static str>,
    },
    /// A specialisation constant was given a value of another type.
    ConstantType {
        /// The constant.
        name: &'static str,
        /// Its type.
        expected: String,
        /// The value's type.
        given: String,
    },
    /// Two stages declare the specialisation constant of this name differently.
    ConstantMismatch(&'static str),
    /// Code that is built at run time has the wrong types.
    TypeMismatch {
        /// What would fit.
        expected: String,
        /// What was given.
        found: String,
    },
    /// Code that is built at run time uses the variable of this name outside its block, function, stage or program.
    OutOfScope(String),
    /// It writes to the variable of this name, which it may only read.
    ReadOnly(String),
    /// A node or value is from before the last commit, or from another program.
    StaleEdit,
    /// A node is replaced twice, or edited inside one that is dropped.
    ConflictingEdits,
    /// After an edit, the function of this name can end without its result.
    MissingReturn(&'static str),
    /// An edit cannot be made, for this reason.
    InvalidEdit(&'static str),
    /// Valid Rust that a GPU cannot run.
    Unsupported(&'static str),
    /// The output is for naga or wgpu, which do not have this.
    NotInWgpu(&'static str),
    /// naga could not read or write the program, for this reason.
    Naga(String),
    /// The shader is larger than a limit allows.
    Limit {
        /// What there is too much of.
        what: &'static str,
        /// How much is allowed.
        limit: usize,
    },
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingFeature { feature, target, first } => {
                write!(f, "`{target}` has no {feature}; the first target that does is `{first}`")
            }
            Self::Recursion(cycle) => write!(f, "a shader cannot recurse: {}; use a loop", cycle.join(" -> ")),
            Self::WrongStage { what, stage, allowed } => {
                write!(f, "{what} is only possible in a {allowed} stage, but a {stage} stage reaches this line")
            }
            Self::NotAShaderFunction(path) => {
                write!(f, "`{path}` hides a shader function of the same name; put `#[shader]` on it")
            }
            Self::UnseenClone(ty) => write!(
                f,
                "a shader cannot see the `Clone` of `{ty}`; put `#[shader]` on the `impl`, or above the `derive`. \
                If the `impl` has it, give the type the same bounds"
            ),
            Self::UsizeTooLarge(value) => {
                write!(f, "this `usize` constant is {value}, but `usize` has 32 bits on the GPU; use `u32`")
            }
            Self::IsizeTooLarge(value) => {
                write!(f, "this `isize` constant is {value}, but `isize` has 32 bits on the GPU; use `i32`")
            }
            Self::Overlap(first, second) => write!(f, "`{first}` and `{second}` have the same binding or location"),
            Self::SharedLocation(first, second) => {
                write!(
                    f,
                    "`{first}` and `{second}` share a location, so they need the same scalar type and interpolation"
                )
            }
            Self::ResourceMismatch(name) => {
                write!(f, "the resource `{name}` is declared twice, with different types or bindings; rename one")
            }
            Self::DivergentBarrier => f.write_str(
                "all invocations of a workgroup must reach this barrier together, but it is inside a branch or loop, or after \
                a `return`, `break` or `panic!`, whose condition can differ between them; put only the work under that condition",
            ),
            Self::SetIsTaken { set, group, other } => {
                write!(f, "set {set} is the bind group `{group}`, so `{other}` needs another")
            }
            Self::Refused { name, reason } => write!(f, "`{name}` is refused: {reason}"),
            Self::DeviceLimit { name, what, limit } => write!(f, "`{name}` is past the limit of {limit} {what}"),
            // The error around them has the first one's file and line.
            Self::Several(errors) => errors.iter().enumerate().try_for_each(|(index, error)| match index {
                0 => error.kind.fmt(f),
                _ => write!(f, "\n{error}"),
            }),
            Self::UnknownConstant { name, known } => {
                let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
                write!(f, "the program has no specialisation constant `{name}`; it has: {known}")
            }
            Self::ConstantType { name, expected, given } => {
                write!(f, "the specialisation constant `{name}` is `{expected}`, but was given `{given}`")
            }
            Self::ConstantMismatch(name) => write!(
                f,
                "the specialisation constant `{name}` is declared twice, with different types, ids or defaults; rename one"
            ),
            Self::TypeMismatch { expected, found } => write!(f, "expected {expected}, found {found}"),
            Self::OutOfScope(name) => write!(f, "`{name}` is used outside its block, function, stage or program"),
            Self::ReadOnly(name) => write!(f, "`{name}` cannot be written to; declare a variable with its value"),
            Self::StaleEdit => f.write_str("this node or value is from before the last commit, or from another program"),
            Self::ConflictingEdits => f.write_str("another edit replaces this node, or drops one that it is inside"),
            Self::MissingReturn(name) => write!(f, "after this edit, `{name}` can end without returning its result"),
            Self::InvalidEdit(what) | Self::Unsupported(what) => f.write_str(what),
            Self::NotInWgpu(what) => write!(f, "wgpu and naga have no {what}"),
            Self::Naga(reason) => write!(f, "naga refuses this stage: {reason}"),
            Self::Limit { what, limit } => write!(f, "the shader exceeds the limit of {limit} {what}"),
        }
    }
}

impl Error {
    /// Each fault on its own: those of [`ErrorKind::Several`], or else just this one.
    pub fn all(&self) -> &[Self] {
        if let ErrorKind::Several(errors) = &self.kind { errors } else { core::slice::from_ref(self) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.kind)
    }
}

// `fn main() -> Result<(), Error>` and `unwrap` print this form, so it is the readable one too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
