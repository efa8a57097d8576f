//! Step three: the finished words.

use super::number::Numbers;
use super::words::{Extent, FunctionIds, Sections, instruction};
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
    words.extend_from_slice(&header);
    append(&mut words, &[&sections.preamble, &sections.decorations], &numbers);
    for (results, decoration) in
        [(&sections.non_uniform, Decoration::NonUniform), (&sections.relaxed, Decoration::RelaxedPrecision)]
    {
        for &(function, id) in results {
            numbers.enter(&functions[function]);
            instruction(&mut words, spirv::Op::Decorate, [numbers.finish(id), decoration as u32]);
        }
    }
    append(&mut words, &[&sections.globals], &numbers);
    let mut before = Extent::default();
    for function @ FunctionIds { extent, .. } in functions {
        numbers.enter(function);
        let (head, body) = sections.functions[before.end..extent.end].split_at(extent.entry - before.end);
        append(&mut words, &[head, &sections.locals[before.locals_end..extent.locals_end], body], &numbers);
        before = *extent;
    }
    if !sections.debug.names.is_empty() {
        let position = header.len() + sections.preamble.len();
        words.splice(position..position, sections.debug.words(functions, &mut numbers));
    }
    words
}

#[inline]
fn append(words: &mut Vec<u32>, parts: &[&[u32]], numbers: &Numbers) {
    let start = words.len();
    for part in parts {
        words.extend_from_slice(part);
    }
    numbers.finish_all(&mut words[start..]);
}
