//! Spells one stage of a module as SPIR-V, in three steps.
//!
//! 1. `collect` walks what the stage reaches and chooses its instructions, under provisional ids.
//! 2. `number` gives each of those its final id, so the bound is known before a word is written.
//! 3. `write` puts the sections in order, with the final ids.
//!
//! Output for naga then goes through `naga`.

mod collect;
mod debug;
mod naga;
mod number;
mod words;
mod write;

use crate::error::{Error, ErrorKind};
use crate::ir::{Module, Reader};
use crate::passes::Usage;
use crate::style::Style;
use crate::target::Spirv;

/// What stands for the generator in the header of a module that has been respelt for naga: "no tool", version 1.
pub(crate) const FOR_NAGA: u32 = 1;

/// The bound that every consumer of SPIR-V must accept.
const MAX_BOUND: u32 = 4_194_303;

pub(crate) fn assemble(
    module: &Module,
    usage: &Usage,
    position: usize,
    version: Spirv,
    style: &Style,
) -> Result<Vec<u32>, Error> {
    let mut collected = collect::stage(module, usage, position, version, style);
    let stage = &module.stages[position];
    let limit =
        |what, limit| Error { kind: ErrorKind::Limit { what, limit }, file: stage.file, line: stage.entry.line };
    if collected.overflowed {
        return Err(limit("words in a SPIR-V instruction, as when a large array is copied whole", u16::MAX.into()));
    }
    let mut numbers =
        number::number(&collected.ids, MAX_BOUND).ok_or_else(|| limit("SPIR-V ids", MAX_BOUND as usize))?;
    let words = write::write(&mut collected.sections, &collected.ids.functions, &mut numbers, version);
    Ok(if module.memory.reader == Reader::Driver { words } else { naga::respell(&words, module, position) })
}

/// The words as a module of [rspirv](https://docs.rs/rspirv), which can disassemble or edit them.
///
/// Output of shades always parses.
#[cfg(feature = "rspirv")]
pub fn to_rspirv(words: &[u32]) -> Result<rspirv::dr::Module, rspirv::binary::ParseState> {
    rspirv::dr::load_words(words)
}

/// The words as SPIR-V assembly.
#[cfg(feature = "rspirv")]
pub fn disassemble(words: &[u32]) -> Result<String, rspirv::binary::ParseState> {
    to_rspirv(words).map(|module| rspirv::binary::Disassemble::disassemble(&module))
}
