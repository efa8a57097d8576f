//! Step three: the finished words.
//!
//! The functions are most of a module, so their section grows into it. It is filled from the end, and needs no new memory.

use super::number::Numbers;
use super::words::{Extent, FunctionIds, Sections, instruction};
use crate::target::Spirv;
use core::ops::Range;
use spirv::Decoration;

pub(super) fn write(
    sections: &mut Sections,
    functions: &[FunctionIds],
    numbers: &mut Numbers,
    version: Spirv,
) -> Vec<u32> {
    let minor = match version {
        Spirv::Vulkan1_0 => 0,
        Spirv::Vulkan1_1 => 3,
        Spirv::Vulkan1_2 => 5,
        Spirv::Vulkan1_3 => 6,
    };
    let header = [spirv::MAGIC_NUMBER, 1 << 16 | minor << 8, 0, numbers.bound, 0];
    let debug = if sections.debug.names.is_empty() { Vec::new() } else { sections.debug.words(functions, numbers) };
    let of_results = decorations_of_results(sections, functions, numbers);
    let mut words = core::mem::take(&mut sections.functions);
    let Sections { preamble, decorations, globals, locals, .. } = &*sections;
    let outside = header.len() + preamble.len() + debug.len() + decorations.len() + of_results.len() + globals.len();
    words.resize(outside + words.len() + locals.len(), 0);

    let mut out = Backwards { start: words.len(), words: &mut words };
    for (position, function @ FunctionIds { extent, .. }) in functions.iter().enumerate().rev() {
        let before = if position > 0 { functions[position - 1].extent } else { Extent::default() };
        let end = out.start;
        out.shift(extent.entry..extent.end);
        out.put(&locals[before.locals_end..extent.locals_end]);
        out.shift(before.end..extent.entry);
        numbers.enter(function);
        numbers.finish_all(&mut out.words[out.start..end]);
    }
    numbers.finish_all(out.put(globals));
    out.put(&of_results);
    numbers.finish_all(out.put(decorations));
    out.put(&debug);
    numbers.finish_all(out.put(preamble));
    out.put(&header);
    words
}

fn decorations_of_results(sections: &Sections, functions: &[FunctionIds], numbers: &mut Numbers) -> Vec<u32> {
    let mut words = Vec::new();
    for (results, decoration) in
        [(&sections.non_uniform, Decoration::NonUniform), (&sections.relaxed, Decoration::RelaxedPrecision)]
    {
        for &(function, id) in results {
            numbers.enter(&functions[function]);
            instruction(&mut words, spirv::Op::Decorate, [numbers.finish(id), decoration as u32]);
        }
    }
    words
}

/// Words that are in their places from `start` on.
struct Backwards<'a> {
    words: &'a mut [u32],
    start: usize,
}

impl Backwards<'_> {
    /// Moves earlier words up to those.
    #[inline]
    fn shift(&mut self, from: Range<usize>) {
        self.start -= from.len();
        self.words.copy_within(from, self.start);
    }

    /// Copies `part` before those, and returns the copy.
    #[inline]
    fn put(&mut self, part: &[u32]) -> &mut [u32] {
        self.start -= part.len();
        let room = &mut self.words[self.start..][..part.len()];
        if !part.is_empty() {
            room.copy_from_slice(part);
        }
        room
    }
}
