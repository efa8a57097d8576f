//! Picks up new output while the game runs.

use super::BuildError;
use super::output::{self, Output};
use super::wire::Wire;
use crate::interface::{Reflection, ResourceKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

/// Watches one program's file. [`Embedded::live`](super::Embedded::live) makes one.
#[derive(Debug)]
pub struct Live<O> {
    path: PathBuf,
    /// When the file that was last looked at was written.
    seen: Option<SystemTime>,
    /// The contents of the last good file.
    good: Vec<u8>,
    /// What the game was built with, unless it takes any interface.
    built_with: Option<O>,
}

impl<O: Output> Live<O> {
    pub(super) fn new(path: PathBuf, embedded: &[u8], output: O) -> Self {
        // What was written before the game was built is left over from older source.
        let built = env::current_exe().ok().and_then(|game| modified(&game));
        let seen = modified(&path).filter(|&written| Some(written) < built);
        Self { path, seen, good: embedded.to_vec(), built_with: Some(output) }
    }

    /// For a game that learns all it binds from the reflection: new output may take anything.
    pub fn any_interface(self) -> Self {
        Self { built_with: None, ..self }
    }

    /// The new output, if there is any since the last call. Without any it only asks for a file's time, so call it each frame.
    ///
    /// Source that does not compile writes no file, and so gives `None`. A file that cannot be used gives its error
    /// once. In both cases, go on drawing with what you have.
    pub fn poll(&mut self) -> Result<Option<O>, BuildError> {
        let written = modified(&self.path);
        if written.is_none() || written == self.seen {
            return Ok(None);
        }
        self.seen = written;
        let file = fs::read(&self.path).map_err(BuildError::at(&self.path))?;
        if file == self.good {
            return Ok(None);
        }
        let output: O = output::decode(&file).ok_or_else(|| BuildError::Unreadable(self.path.clone()))?;
        if let Some(name) = self.built_with.as_ref().and_then(|old| first_change(old.reflection(), output.reflection()))
        {
            return Err(BuildError::InterfaceChanged(name));
        }
        self.good = file;
        Ok(Some(output))
    }
}

pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// The game has the old types compiled in, so the new code would misread its bytes.
fn first_change(old: &Reflection, new: &Reflection) -> Option<&'static str> {
    let given = demands(old);
    let is_given = |(name, shape): &(_, _)| match given.iter().find(|(own, _)| own == name) {
        Some((_, old_shape)) => old_shape == shape,
        None => old.unused.contains(name),
    };
    demands(new).into_iter().find(|demand| !is_given(demand)).map(|(name, _)| name)
}

/// Each thing that the host gives by name, with what stands for its type. Bindings may move, since the reflection says where to.
fn demands(reflection: &Reflection) -> Vec<(&'static str, Vec<u8>)> {
    fn shape(parts: impl Wire) -> Vec<u8> {
        let mut bytes = Vec::new();
        parts.put(&mut bytes);
        bytes
    }
    let resources = reflection.resources.iter().filter_map(|own| {
        let kind = match own.kind {
            ResourceKind::LooseUniforms { .. } => return None,
            ResourceKind::Uniform(layout) | ResourceKind::Storage { layout, .. } => shape(layout),
            ResourceKind::Texture { dimension, sample_type, .. } => shape((dimension, sample_type)),
            ResourceKind::Image { dimension, format, .. } => shape((dimension, Some(format))),
            ResourceKind::Sampler { comparison } => shape(comparison),
        };
        Some((own.name, [kind, shape(own.count)].concat()))
    });
    let units = reflection.texture_units.iter();
    let textures = units.clone().map(|own| (own.texture, shape((own.count, (own.dimension, own.sample_type)))));
    let samplers = units.filter_map(|own| Some((own.sampler?, Vec::new())));
    let loose = reflection.loose_uniforms.iter().map(|&(name, layout)| (name, shape(layout.ty())));
    let pushed = reflection.push_constants.iter().map(|own| (own.name, shape(own.layout.ty())));
    let vertices = reflection.vertex_buffers().into_iter().map(|own| {
        let attributes = own.attributes.iter().map(|&(offset, it)| ((offset, it.name.clone()), (it.scalar, it.lanes)));
        (own.name, shape(((own.step, own.stride), attributes.collect::<Vec<_>>())))
    });
    resources.chain(textures).chain(samplers).chain(loose).chain(pushed).chain(vertices).collect()
}
