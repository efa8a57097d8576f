//! The options that change how a program is written, and the passes that decide what is left of it.

mod dead_code;
mod debug_info;
mod folding;
mod names;
mod precision;
mod versions;

use rspirv::dr::{Instruction, Module};
use rspirv::spirv::Op;

fn all(module: &Module, op: Op) -> impl Iterator<Item = &Instruction> {
    module.all_inst_iter().filter(move |instruction| instruction.class.opcode == op)
}

/// The identifiers and keywords in some GLSL.
fn words_in(text: &str) -> std::collections::BTreeSet<&str> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit())).collect()
}
