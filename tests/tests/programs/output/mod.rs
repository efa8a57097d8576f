//! The options that change how a program is written, and the passes that decide what is left of it.

mod dead_code;
mod debug_info;
mod folding;
mod idle_checks;
mod kernels;
mod names;
mod precision;
mod proofs;
mod versions;

use rspirv::dr::{Instruction, Module};
use rspirv::spirv::Op;

fn all(module: &Module, op: Op) -> impl Iterator<Item = &Instruction> {
    module.all_inst_iter().filter(move |instruction| instruction.class.opcode == op)
}

fn glsl_of<Input>(stage: shades_core::FragmentStage<Input>) -> String {
    stage.glsl(shades_core::Glsl::Core450).unwrap().code
}

/// The identifiers and keywords in some GLSL.
fn words_in(text: &str) -> std::collections::BTreeSet<&str> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit())).collect()
}
