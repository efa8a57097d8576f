//! Step three: the finished words.

use super::number::Numbers;
use super::words::{Extent, FunctionIds, Sections, instruction, is_id};
use crate::target::Spirv;
use spirv::Decoration;

pub(super) fn write(sections: &Sections, functions: &[FunctionIds], mut numbers: Numbers, version: Spirv) -> Vec<u32> {
    let minor = match version {
        Spirv::Vulkan1_0 => 0,
        Spirv::Vulkan1_1 => 3,
        Spirv::Vulkan1_2 => 5,
        Spirv::Vulkan1_3 => 6,
    };
    let header = [spirv::MAGIC_NUMBER, 1 << 16 | minor << 8, 0, numbers.bound, 0];
    let outside = [&sections.preamble, &sections.decorations, &sections.globals];
    let len = header.len()
        + outside.iter().map(|section| section.len()).sum::<usize>()
        + sections.functions.len()
        + sections.locals.len();
    let mut words = Vec::with_capacity(len);
    words.extend(header);
    outside[..2].iter().for_each(|section| append(&mut words, section, &numbers));
    for (results, decoration) in
        [(&sections.non_uniform, Decoration::NonUniform), (&sections.relaxed, Decoration::RelaxedPrecision)]
    {
        for &(function, id) in results {
            numbers.enter(&functions[function]);
            instruction(&mut words, spirv::Op::Decorate, [numbers.finish(id), decoration as u32]);
        }
    }
    append(&mut words, &sections.globals, &numbers);
    let mut before = Extent::default();
    for function @ FunctionIds { extent, .. } in functions {
        numbers.enter(function);
        append(&mut words, &sections.functions[before.end..extent.entry], &numbers);
        append(&mut words, &sections.locals[before.locals_end..extent.locals_end], &numbers);
        append(&mut words, &sections.functions[extent.entry..extent.end], &numbers);
        before = *extent;
    }
    // Few words are left to look up, and a whole chunk is tested for them at once.
    let (chunks, rest) = words.as_chunks_mut::<16>();
    let look_up = |words: &mut [u32]| {
        if is_id(words.iter().fold(0, |all, word| all | word)) {
            words.iter_mut().for_each(|word| *word = numbers.look_up(*word));
        }
    };
    chunks.iter_mut().for_each(|chunk| look_up(chunk));
    look_up(rest);
    if !sections.debug.names.is_empty() {
        let position = header.len() + sections.preamble.len();
        words.splice(position..position, sections.debug.words(functions, &mut numbers));
    }
    words
}

#[inline]
fn append(words: &mut Vec<u32>, section: &[u32], numbers: &Numbers) {
    words.extend(section.iter().map(|&word| numbers.finish(word)));
}
