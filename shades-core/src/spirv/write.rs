//! Step three: the finished words.

use super::number::Numbers;
use super::words::{FunctionIds, Sections};
use crate::target::Spirv;

pub(super) fn write(sections: &Sections, functions: &[FunctionIds], mut numbers: Numbers, version: Spirv) -> Vec<u32> {
    let minor = match version {
        Spirv::Vulkan1_0 => 0,
        Spirv::Vulkan1_1 => 3,
        Spirv::Vulkan1_2 => 5,
        Spirv::Vulkan1_3 => 6,
    };
    let header = [spirv::MAGIC_NUMBER, 1 << 16 | minor << 8, 0, numbers.bound, 0];
    let outside = [&sections.preamble, &sections.decorations, &sections.globals];
    let len = header.len() + outside.iter().map(|section| section.len()).sum::<usize>() + sections.functions.len();
    let mut words = Vec::with_capacity(len);
    words.extend(header);
    outside.into_iter().for_each(|section| append(&mut words, section, &numbers));
    let mut start = 0;
    for function in functions {
        numbers.enter(function);
        append(&mut words, &sections.functions[start..function.end], &numbers);
        start = function.end;
    }
    words
}

fn append(words: &mut Vec<u32>, section: &[u32], numbers: &Numbers) {
    words.extend(section.iter().map(|&word| numbers.finish(word)));
}
