//! Rebuilds the running crate after each save, and has it write its output.

use super::live::modified;
use super::{BuildError, from_cargo};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, thread};

const PAUSE: Duration = Duration::from_millis(100);

/// Returns only with an error.
#[expect(clippy::disallowed_methods, reason = "a command for the developer's machine")]
pub(super) fn watch(folder: &Path, options: &[OsString]) -> Result<(), BuildError> {
    let cargo = PathBuf::from(from_cargo("CARGO")?);
    let package = PathBuf::from(from_cargo("CARGO_MANIFEST_DIR")?);
    let own = env::current_exe().map_err(BuildError::at(&package))?;
    let cargo_for = |verb| {
        let mut command = Command::new(&cargo);
        command.arg(verb).arg("--manifest-path").arg(package.join("Cargo.toml"));
        command
    };
    let mut list = cargo_for("tree");
    list.args(["--quiet", "--color=never", "--edges=no-dev", "--prefix=none", "--format={p}"]).stderr(Stdio::null());
    let mut rebuild = cargo_for("run");
    rebuild.arg("--quiet").arg("--bin").arg(own.file_stem().unwrap_or_default()).args(options);
    // In a folder of its own it waits for no other build, such as the editor's, and does not replace this running program.
    rebuild.args(["--", "write"]).arg(folder).env("CARGO_TARGET_DIR", folder.join("build"));

    println!("Watching {}. The first build is the slow one.", package.display());
    let mut packages = BTreeSet::from([package.clone()]);
    loop {
        // While a manifest is broken this lists nothing, and the build says why.
        let tree = list.output().map_err(BuildError::at(&cargo))?.stdout;
        packages.extend(String::from_utf8_lossy(&tree).lines().filter_map(local_package));
        // Taken before the build, so that a save during it starts another.
        let (before, start) = (sources(&packages), Instant::now());
        if rebuild.status().map_err(BuildError::at(&cargo))?.success() {
            println!("Wrote {} in {:.1?}", folder.display(), start.elapsed());
        } else {
            println!("Failed; the last good output stays");
        }
        while sources(&packages) == before {
            thread::sleep(PAUSE);
        }
    }
}

/// The folder in a line such as `noise v0.1.0 (/home/me/noise)`. Other packages have none, and do not change.
fn local_package(line: &str) -> Option<PathBuf> {
    let mut tails = line.match_indices(" (").filter_map(|(at, _)| line[at + 2..].strip_suffix(')'));
    tails.find_map(|tail| Some(PathBuf::from(tail)).filter(|path| path.is_absolute() && path.is_dir()))
}

/// When each Rust file and manifest of the packages was written.
fn sources(packages: &BTreeSet<PathBuf>) -> BTreeMap<PathBuf, Option<SystemTime>> {
    let (mut found, mut folders) = (BTreeMap::new(), Vec::from_iter(packages.iter().cloned()));
    // Editors delete and rename as they save, so what cannot be read counts as absent.
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name());
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // These mark another package, and a folder that cargo builds in.
                if !path.join("Cargo.toml").exists() && !path.join("CACHEDIR.TAG").exists() {
                    folders.push(path);
                }
            } else if name == "Cargo.toml" || path.extension().is_some_and(|extension| extension == "rs") {
                let written = modified(&path);
                found.insert(path, written);
            }
        }
    }
    found
}
