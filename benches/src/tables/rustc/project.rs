//! A project as `cargo new` makes it, with Cargo's default profiles.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

pub const SHADES: &str = concat!("shades-core = { path = '", env!("CARGO_MANIFEST_DIR"), "/../shades-core' }");
pub const NAGA: &str = "naga = { version = '31', features = ['wgsl-in', 'spv-out', 'glsl-out'] }";

pub struct Project(PathBuf);

/// What a command has taken, in seconds.
pub struct Time {
    pub elapsed: f64,
    /// In all of its processes, the kernel's share included.
    pub cpu: f64,
}

impl Project {
    /// Keeps what an earlier project of this name has built.
    pub fn new(name: &str, dependency: &str) -> Result<Self> {
        let root = Path::new(env!("OUT_DIR")).join(name);
        fs::create_dir_all(root.join("src"))?;
        let package = "[workspace]\n[package]\nname = 'user'\nedition = '2024'";
        fs::write(root.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependency}\n"))?;
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("../Cargo.lock"), root.join("Cargo.lock"))?;
        let project = Self(root);
        project.write("fn main() {}")?;
        Ok(project)
    }

    pub fn write(&self, main: &str) -> Result<()> {
        Ok(fs::write(self.0.join("src/main.rs"), main)?)
    }

    /// Removes `path` from the target folder, if it is there.
    pub fn forget(&self, path: &str) -> Result<()> {
        let path = self.0.join("target").join(path);
        if path.exists() {
            fs::remove_dir_all(path)?;
        }
        Ok(())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(arguments).args(["--quiet", "--offline"]).current_dir(&self.0);
        command.env("CARGO_TARGET_DIR", self.0.join("target"));
        command
    }

    pub fn cargo(&self, arguments: &[&str]) -> Result<Time> {
        let start = Instant::now();
        let usage = self.command(arguments).stdout(Stdio::null()).spawn()?.wait4()?;
        if !usage.status.success() {
            return Err(format!("`cargo {}` has failed in {}", arguments.join(" "), self.0.display()).into());
        }
        Ok(Time {
            elapsed: start.elapsed().as_secs_f64(),
            cpu: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        })
    }

    /// The name of each crate that a build compiles, apart from the project's own.
    pub fn crates(&self) -> Result<Vec<String>> {
        let tree = self.command(&["tree", "--edges=normal,build", "--prefix=none"]).output()?.stdout;
        let mut crates: Vec<_> = str::from_utf8(&tree)?.lines().skip(1).map(|line| line.replace(" (*)", "")).collect();
        crates.sort();
        crates.dedup();
        Ok(crates)
    }

    /// The bytes of a release build of `main`, which is also run.
    pub fn release_size(&self, main: &str) -> Result<u64> {
        self.write(main)?;
        self.cargo(&["run", "--release"])?;
        Ok(fs::metadata(self.0.join(format!("target/release/user{}", std::env::consts::EXE_SUFFIX)))?.len())
    }
}
