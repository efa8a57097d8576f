//! Emits in a build script and embeds the output, so that a game holds no emitter. Also reloads it while the game runs.
//!
//! A crate of shaders has one function that adds its output to [`Files`]. The game's `build.rs` hands that function to
//! [`script`], and [`include_shaders!`](crate::include_shaders) makes an [`Embedded`] of each output. The crate's own
//! `main` hands it to [`command`], whose `watch` feeds [`Live`].
//!
//! The `.shades` files are build products. Only the version of shades that wrote one reads it, so do not keep them.

mod embedded;
mod error;
mod files;
mod live;
mod output;
mod watch;
mod wire;

pub use embedded::Embedded;
pub use error::BuildError;
pub use files::Files;
pub use live::Live;
pub use output::Output;

use crate::error::Error;
use std::env;
use std::path::Path;
use std::process::ExitCode;

/// All of a `build.rs`: writes what `emit` adds to `$OUT_DIR/shades`. An error fails the build, and names its Rust line.
pub fn script(emit: impl FnOnce(&mut Files) -> Result<(), Error>) -> ExitCode {
    let written = from_cargo("OUT_DIR").and_then(|folder| write(emit, &Path::new(&folder).join("shades")));
    let Err(error) = written else { return ExitCode::SUCCESS };
    // This fails the build. With a failing exit code too, cargo would print everything twice.
    error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    if matches!(error, BuildError::NotRunByCargo) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// All of the `main` of a crate of shaders. It makes the crate a command:
///
/// | `cargo run -p shaders --` | Does |
/// |---|---|
/// | `write FOLDER` | Writes what `emit` adds |
/// | `watch FOLDER [CARGO OPTIONS]` | Rebuilds the crate and does that, at once and after each save |
pub fn command(emit: impl FnOnce(&mut Files) -> Result<(), Error>) -> ExitCode {
    let done = match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [verb, folder] if verb == "write" => write(emit, folder.as_ref()),
        [verb, folder, options @ ..] if verb == "watch" => watch::watch(folder.as_ref(), options),
        _ => Err(BuildError::Usage),
    };
    let Err(error) = done else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

/// Writes nothing unless every program is emitted.
fn write(emit: impl FnOnce(&mut Files) -> Result<(), Error>, folder: &Path) -> Result<(), BuildError> {
    let mut files = Files::default();
    emit(&mut files).map_err(BuildError::Emit)?;
    files.write(folder)
}

fn from_cargo(variable: &str) -> Result<std::ffi::OsString, BuildError> {
    env::var_os(variable).ok_or(BuildError::NotRunByCargo)
}
