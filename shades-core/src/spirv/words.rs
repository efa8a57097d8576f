//! Instructions whose ids are still provisional.

use crate::few::Few;

/// A provisional id: its [`Class`] in the top four bits, and its position in that class below them.
pub(super) type Id = u32;

pub(super) const CLASS_SHIFT: u32 = 28;

/// What an id is for, in the order in which ids are numbered. The top bit tells an id from a literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// The instruction set, and then the names of files.
    Import = 8,
    /// A type, constant or global variable.
    Global,
    /// This and the next three are counted from 0 in each function.
    Parameter,
    Phi,
    Result,
    Label,
    /// Its position is the function's in the module.
    Function,
    /// No id at all, but a literal whose top bit is set. Its position is in [`Ids::literals`].
    Literal,
}

impl Class {
    pub const LOCAL: [Self; 4] = [Self::Parameter, Self::Phi, Self::Result, Self::Label];

    #[inline(always)]
    pub fn id(self, position: u32) -> Id {
        (self as u32) << CLASS_SHIFT | position
    }
}

#[derive(Default)]
pub(super) struct Ids {
    /// By class. The linker's limit on operations keeps each far below the class bits.
    counts: [u32; 16],
    /// In order of definition.
    pub functions: Few<FunctionIds, 2>,
    pub literals: Vec<u32>,
}

pub(super) struct FunctionIds {
    /// Its position in the module.
    pub position: u32,
    /// How many ids of each [`Class::LOCAL`] it has.
    pub counts: [u32; 4],
    pub extent: Extent,
}

/// Where a function's words are. They follow those of the function before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    /// Where its variables belong in [`Sections::functions`], and where it ends there.
    pub entry: usize,
    pub end: usize,
    /// Where its variables end in [`Sections::locals`].
    pub locals_end: usize,
}

impl Ids {
    #[inline]
    pub fn add(&mut self, class: Class) -> Id {
        let position = self.counts[class as usize];
        self.counts[class as usize] = position + 1;
        class.id(position)
    }

    pub fn count(&self, class: Class) -> u32 {
        self.counts[class as usize]
    }

    pub fn end_function(&mut self, position: u32, extent: Extent) {
        let counts = Class::LOCAL.map(|class| core::mem::take(&mut self.counts[class as usize]));
        self.functions.push(FunctionIds { position, counts, extent });
    }

    /// A word that `write` will turn into `value`.
    #[inline]
    pub fn literal(&mut self, value: u32) -> u32 {
        if !is_id(value) {
            return value;
        }
        self.literals.push(value);
        self.add(Class::Literal)
    }

    /// The inverse of [`Self::literal`].
    #[inline]
    pub fn value_of_literal(&self, word: u32) -> u32 {
        word.checked_sub(Class::Literal.id(0)).map_or(word, |position| self.literals[position as usize])
    }
}

#[inline]
pub(super) fn is_id(word: u32) -> bool {
    word >= Class::Import.id(0)
}

/// The module, in the order of its sections.
pub(super) struct Sections {
    /// From the capabilities to the execution modes.
    pub preamble: Vec<u32>,
    pub debug: super::debug::DebugInfo,
    pub decorations: Vec<u32>,
    /// The results to decorate as `NonUniform`, each with its function's position in [`Ids::functions`].
    pub non_uniform: Vec<(usize, Id)>,
    /// Likewise for `RelaxedPrecision`.
    pub relaxed: Vec<(usize, Id)>,
    pub globals: Vec<u32>,
    pub functions: Vec<u32>,
    /// The variables of each function, which must come first in it.
    pub locals: Vec<u32>,
}

/// Appends an instruction of a few words.
#[inline]
pub(super) fn instruction<const N: usize>(section: &mut Vec<u32>, op: spirv::Op, operands: [u32; N]) {
    append(section, [(N as u32 + 1) << 16 | op as u32], operands);
}

/// Appends both with one test of the capacity.
#[inline(always)]
pub(super) fn append<const H: usize, const N: usize>(section: &mut Vec<u32>, head: [u32; H], operands: [u32; N]) {
    const { assert!(H + N <= 16) };
    // In a debug build, `copy_from_slice` would take ten times as long.
    let (mut words, mut at) = ([0; 16], 0);
    while at < H + N {
        words[at] = if at < H { head[at] } else { operands[at - H] };
        at += 1;
    }
    section.extend_from_slice(&words[..H + N]);
}

/// ASCII text with its terminator, as words.
pub(super) const fn text<const WORDS: usize>(text: &str) -> [u32; WORDS] {
    let (mut words, mut index) = ([0; WORDS], 0);
    assert!(text.len() / 4 + 1 == WORDS);
    while index < text.len() {
        words[index / 4] |= (text.as_bytes()[index] as u32) << (index % 4 * 8);
        index += 1;
    }
    words
}
