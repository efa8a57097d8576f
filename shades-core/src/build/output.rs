//! Finished output as the bytes of a `.shades` file, and back.
//!
//! A file is a checksum of the rest, the version of shades, the kind of output, each stage's code, and the reflection.

use super::wire::{self, Wire};
use crate::graph::StageKind;
use crate::hash::Multiply;
use crate::interface::Reflection;
use crate::program::{ComputeOutput, RenderOutput};
use core::hash::Hasher;

/// A [`RenderOutput`] or [`ComputeOutput`], of GLSL or SPIR-V.
pub trait Output: Parts {}

impl<T: Parts> Output for T {}

pub trait Parts: Sized {
    type Code: Code;
    /// The Rust name of the type, without its argument.
    const NAME: &str;

    fn code(&self) -> Vec<(StageKind, &Self::Code)>;
    fn reflection(&self) -> &Reflection;
    fn assemble(code: impl FnMut(StageKind) -> Option<Self::Code>, reflection: Reflection) -> Option<Self>;
}

/// One stage, as the file that other tools take.
pub trait Code: Sized {
    /// The Rust name of the type.
    const NAME: &str;
    /// What follows the stage in the file's name.
    const SUFFIX: &str;

    fn to_file(&self) -> Vec<u8>;
    fn from_file(bytes: &[u8]) -> Option<Self>;
}

pub(super) fn type_name<O: Output>() -> String {
    format!("{}<{}>", O::NAME, O::Code::NAME)
}

pub(super) fn encode<O: Output>(output: &O) -> Vec<u8> {
    let (mut body, stages) = (header::<O>(), output.code());
    for stage in StageKind::ALL {
        let code = stages.iter().find_map(|&(own, code)| (own == stage).then(|| code.to_file()));
        wire::put_bytes(&code.unwrap_or_default(), &mut body);
    }
    output.reflection().put(&mut body);
    [&checksum(&body)[..], &body].concat()
}

pub(super) fn decode<O: Output>(file: &[u8]) -> Option<O> {
    let (_, body) = file.split_first_chunk().filter(|(sum, body)| **sum == checksum(body))?;
    let mut rest = body.strip_prefix(&header::<O>()[..])?;
    let stages = StageKind::ALL.map(|_| wire::take_bytes(&mut rest).filter(|code| !code.is_empty()));
    O::assemble(|stage| O::Code::from_file(stages[stage as usize]?), wire::reflection(rest)?)
}

fn header<O: Output>() -> Vec<u8> {
    format!("shades {} {}\n", env!("CARGO_PKG_VERSION"), type_name::<O>()).into_bytes()
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mut hasher = Multiply::default();
    hasher.write(bytes);
    hasher.finish().to_le_bytes()
}

impl<C: Code> Parts for RenderOutput<C> {
    type Code = C;
    const NAME: &str = "RenderOutput";

    fn code(&self) -> Vec<(StageKind, &C)> {
        self.stages().collect()
    }

    fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    fn assemble(mut code: impl FnMut(StageKind) -> Option<C>, reflection: Reflection) -> Option<Self> {
        Some(Self {
            vertex: code(StageKind::Vertex)?,
            tess_control: code(StageKind::TessControl),
            tess_evaluation: code(StageKind::TessEvaluation),
            geometry: code(StageKind::Geometry),
            fragment: code(StageKind::Fragment)?,
            reflection,
        })
    }
}

impl<C: Code> Parts for ComputeOutput<C> {
    type Code = C;
    const NAME: &str = "ComputeOutput";

    fn code(&self) -> Vec<(StageKind, &C)> {
        vec![(StageKind::Compute, &self.compute)]
    }

    fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    fn assemble(mut code: impl FnMut(StageKind) -> Option<C>, reflection: Reflection) -> Option<Self> {
        Some(Self { compute: code(StageKind::Compute)?, reflection })
    }
}

impl Code for String {
    const NAME: &str = "::std::string::String";
    const SUFFIX: &str = "";

    fn to_file(&self) -> Vec<u8> {
        self.clone().into_bytes()
    }

    fn from_file(bytes: &[u8]) -> Option<Self> {
        Self::from_utf8(bytes.to_vec()).ok()
    }
}

impl Code for Vec<u32> {
    const NAME: &str = "::std::vec::Vec<u32>";
    const SUFFIX: &str = ".spv";

    fn to_file(&self) -> Vec<u8> {
        self.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn from_file(bytes: &[u8]) -> Option<Self> {
        Some(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }
}
