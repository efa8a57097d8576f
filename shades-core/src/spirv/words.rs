//! Instructions whose ids are still provisional.

use crate::ir::Run;

/// A provisional id: an index into [`Ids::classes`], with the top bit set so that `write` can tell it from a literal.
pub(super) type Id = u32;

pub(super) const PROVISIONAL: u32 = 1 << 31;

/// What an id is for, in the order in which ids are numbered within a module or function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Import,
    /// A type, constant or global variable.
    Global,
    Function,
    Parameter,
    Phi,
    Result,
    Label,
    /// No id at all, but a literal whose top bit is set.
    Literal,
}

#[derive(Default)]
pub(super) struct Ids {
    pub classes: Vec<Class>,
    /// Each function in order of definition, with the ids that were made while its body was collected.
    pub functions: Vec<(Id, Run)>,
    pub literals: Vec<(Id, u32)>,
}

impl Ids {
    #[inline]
    pub fn add(&mut self, class: Class) -> Id {
        self.classes.push(class);
        (self.classes.len() as u32 - 1) | PROVISIONAL
    }

    /// A word that `write` will turn into `value`.
    #[inline]
    pub fn literal(&mut self, value: u32) -> u32 {
        if value & PROVISIONAL == 0 {
            return value;
        }
        let id = self.add(Class::Literal);
        self.literals.push((id, value));
        id
    }
}

/// The module, in the order of its sections.
pub(super) struct Sections {
    /// From the capabilities to the execution modes.
    pub preamble: Vec<u32>,
    pub decorations: Vec<u32>,
    pub globals: Vec<u32>,
    pub functions: Vec<u32>,
}

/// Appends an instruction of a few words.
#[inline]
pub(super) fn instruction<const N: usize>(section: &mut Vec<u32>, op: spirv::Op, operands: [u32; N]) {
    section.reserve(N + 1);
    section.push((N as u32 + 1) << 16 | op as u32);
    section.extend_from_slice(&operands);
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
