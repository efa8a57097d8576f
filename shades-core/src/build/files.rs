//! Gathers output, and writes it to a folder.

use super::BuildError;
use super::output::{self, Code, Output};
use crate::graph::StageKind;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The output of a crate of shaders, by name.
#[derive(Debug, Default)]
pub struct Files(Vec<Named>);

#[derive(Debug)]
struct Named {
    name: String,
    type_name: String,
    /// Each stage's extension and code.
    stages: Vec<(String, Vec<u8>)>,
    whole: Vec<u8>,
}

impl Files {
    /// Adds what a program's `glsl` or `spirv` gave. The name is in `snake_case`, and the game has it in capitals.
    pub fn add<O: Output>(&mut self, name: impl Into<String>, output: O) {
        let stage = |(kind, code): (_, &O::Code)| ([extension(kind), O::Code::SUFFIX].concat(), code.to_file());
        self.0.push(Named {
            name: name.into(),
            type_name: output::type_name::<O>(),
            stages: output.code().into_iter().map(stage).collect(),
            whole: output::encode(&output),
        });
    }

    /// Writes each stage, such as `sky.frag` or `sky.frag.spv`, and then `sky.shades` with all stages and the reflection.
    /// `index.in` is for [`include_shaders!`](crate::include_shaders).
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), BuildError> {
        let folder = folder.as_ref();
        self.check_names()?;
        fs::create_dir_all(folder).map_err(BuildError::at(folder))?;
        for Named { name, stages, whole, .. } in &self.0 {
            for (extension, code) in stages {
                replace(&folder.join(name).with_extension(extension), code)?;
            }
            replace(&whole_path(folder, name), whole)?;
        }
        replace(&folder.join("index.in"), self.0.iter().map(Named::declaration).collect::<String>().as_bytes())
    }

    /// A name becomes a Rust item, and a file on a system that may ignore case.
    fn check_names(&self) -> Result<(), BuildError> {
        let mut taken = BTreeSet::new();
        for Named { name, .. } in &self.0 {
            let is_snake_case = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
            if !is_snake_case || !name.starts_with(char::is_lowercase) {
                return Err(BuildError::InvalidName(name.clone()));
            }
            if !taken.insert(name) {
                return Err(BuildError::DuplicateName(name.clone()));
            }
        }
        Ok(())
    }
}

impl Named {
    fn declaration(&self) -> String {
        let Self { name, type_name, .. } = self;
        format!(
            "/// The output `{name}` of the build script.\n#[allow(dead_code)]\n\
             pub static {}: __shades::build::Embedded<__shades::{type_name}> =\n    \
             __shades::build::Embedded::new({name:?}, ::core::include_bytes!({:?}));\n",
            name.to_ascii_uppercase(),
            whole_path(Path::new(""), name),
        )
    }
}

pub(super) fn whole_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.shades"))
}

/// The extensions by which glslang knows a stage.
fn extension(stage: StageKind) -> &'static str {
    ["vert", "tesc", "tese", "geom", "frag", "comp"][stage as usize]
}

/// A running game sees the old file or the new one, and never a part.
fn replace(path: &Path, contents: &[u8]) -> Result<(), BuildError> {
    let part = path.with_added_extension("part");
    fs::write(&part, contents).and_then(|()| fs::rename(&part, path)).map_err(BuildError::at(path))
}
