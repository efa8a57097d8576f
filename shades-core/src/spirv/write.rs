//! Step three: the finished words.

use super::number::Numbers;
use super::words::{PROVISIONAL, Sections};
use crate::target::Spirv;

pub(super) fn write(sections: &Sections, numbers: &Numbers, version: Spirv) -> Vec<u32> {
    let minor = match version {
        Spirv::Vulkan1_0 => 0,
        Spirv::Vulkan1_1 => 3,
        Spirv::Vulkan1_2 => 5,
        Spirv::Vulkan1_3 => 6,
    };
    let header = [spirv::MAGIC_NUMBER, 1 << 16 | minor << 8, 0, numbers.bound, 0];
    let sections = [&sections.preamble, &sections.decorations, &sections.globals, &sections.functions];
    let mut words = Vec::with_capacity(header.len() + sections.iter().map(|section| section.len()).sum::<usize>());
    words.extend(header);
    sections.into_iter().for_each(|section| words.extend_from_slice(section));
    for word in &mut words[header.len()..] {
        // Only an id is inside the table once its mark is flipped.
        if let Some(&number) = numbers.words.get((*word ^ PROVISIONAL) as usize) {
            *word = number;
        }
    }
    words
}
