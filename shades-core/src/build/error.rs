//! What can go wrong in writing output, and in reading it again.

use crate::error::Error;
use core::fmt;
use std::io;
use std::path::{Path, PathBuf};

/// Why output was not written, or not reloaded.
#[non_exhaustive]
pub enum BuildError {
    /// A program could not be emitted.
    Emit(Error),
    /// An output's name is not in `snake_case`.
    InvalidName(String),
    /// Two outputs have this name.
    DuplicateName(String),
    /// This file could not be read, written or run.
    Io(PathBuf, io::Error),
    /// This file is damaged, holds another kind of output, or is from another version of shades.
    Unreadable(PathBuf),
    /// New output takes a buffer, texture or uniform of this name that the running game was not built to give.
    InterfaceChanged(&'static str),
    /// The variables that cargo sets for a build script or for `cargo run` are missing.
    NotRunByCargo,
    /// The arguments of [`command`](super::command) are not understood.
    Usage,
}

impl BuildError {
    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Io(path.to_owned(), error)
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Emit(error) => {
                let lines: Vec<_> = error.all().iter().map(Error::to_string).collect();
                f.write_str(&lines.join("\n"))
            }
            Self::InvalidName(name) => {
                write!(f, "{name:?} cannot name an output: use `a` to `z`, and after the first also digits and `_`")
            }
            Self::DuplicateName(name) => write!(f, "two outputs are called `{name}`: give each target its own name"),
            Self::Io(path, error) => write!(f, "{}: {error}", path.display()),
            Self::Unreadable(path) => write!(
                f,
                "{} is damaged, holds another kind of output, or is from another version of shades: rebuild the game",
                path.display()
            ),
            Self::InterfaceChanged(name) => write!(f, "`{name}` is new or has changed its type: rebuild the game"),
            Self::NotRunByCargo => f.write_str("this must be run by cargo"),
            Self::Usage => f.write_str("expected `write FOLDER` or `watch FOLDER [CARGO OPTIONS]`"),
        }
    }
}

impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for BuildError {}
