//! The debug section. Text can look like a provisional id, so it joins the module last, with its final ids.

use super::number::Numbers;
use super::words::{FunctionIds, Id};
use spirv::{Op, SourceLanguage};
use std::borrow::Cow;

#[derive(Default)]
pub(super) struct DebugInfo {
    /// Where each `OpLine` stands among the functions, and its file.
    pub lines: Vec<(usize, &'static str)>,
    /// Sorted by path.
    pub files: Vec<File>,
    pub names: Vec<Name>,
}

pub(super) struct File {
    pub id: Id,
    pub path: &'static str,
    pub text: Option<String>,
}

pub(super) struct Name {
    pub named: Named,
    pub text: Cow<'static, str>,
}

pub(super) enum Named {
    Global(Id),
    /// A struct, and a position in it.
    Member(Id, u32),
    /// A function's position among those that are written, and one of its own ids.
    Local(usize, Id),
}

impl DebugInfo {
    #[cold]
    pub fn words(&self, functions: &[FunctionIds], numbers: &mut Numbers) -> Vec<u32> {
        let mut words = Vec::new();
        for file in &self.files {
            with_text(&mut words, Op::String, &[numbers.finish(file.id)], file.path);
        }
        for file in &self.files {
            // Validators and drivers from before 2025 refuse a module that says it is Rust.
            let operands = [SourceLanguage::Unknown as u32, 0, numbers.finish(file.id)];
            let Some(text) = &file.text else {
                super::words::instruction(&mut words, Op::Source, operands);
                continue;
            };
            let text = text.replace('\0', "\u{fffd}");
            let mut rest = with_text(&mut words, Op::Source, &operands, &text);
            while !rest.is_empty() {
                rest = with_text(&mut words, Op::SourceContinued, &[], rest);
            }
        }
        for Name { named, text } in &self.names {
            match *named {
                Named::Global(id) => with_text(&mut words, Op::Name, &[numbers.finish(id)], text),
                Named::Member(id, member) => with_text(&mut words, Op::MemberName, &[numbers.finish(id), member], text),
                Named::Local(function, id) => {
                    numbers.enter(&functions[function]);
                    with_text(&mut words, Op::Name, &[numbers.finish(id)], text)
                }
            };
        }
        words
    }
}

/// Appends an instruction that ends in as many whole characters of `text` as fit, and returns the rest.
pub(super) fn with_text<'a>(words: &mut Vec<u32>, op: Op, operands: &[u32], text: &'a str) -> &'a str {
    let room = (usize::from(u16::MAX) - 1 - operands.len()) * 4 - 1;
    let (text, rest) = text.split_at(text.floor_char_boundary(room));
    let (whole, last) = text.as_bytes().as_chunks();
    words.push(((operands.len() + whole.len() + 2) as u32) << 16 | op as u32);
    words.extend(operands);
    words.extend(whole.iter().map(|&word| u32::from_le_bytes(word)));
    words.push(last.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
    rest
}
