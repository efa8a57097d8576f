//! `#line`, so that a compiler's log names Rust's lines.

use super::Printer;
use crate::ir::{Block, FunctionId, Line, Stmt};

impl Printer<'_> {
    /// Says which file each number stands for. Vulkan's compilers take the names themselves.
    #[cold]
    pub(super) fn introduce_files(&mut self) {
        if self.is_vulkan() {
            return self.push("#extension GL_GOOGLE_cpp_style_line_directive : require\n");
        }
        for index in 1..self.files.len() {
            self.push("// ");
            self.decimal(index as u32);
            self.push(": ");
            self.file_name(self.files[index]);
            self.push("\n");
        }
    }

    #[cold]
    pub(super) fn line_of_function(&mut self, function: FunctionId) {
        self.line = self.module.line_of_function(function);
        self.directive(self.line.unwrap_or(Line { file: "", number: 1 }));
    }

    /// A statement without a line of its own goes on with the last.
    #[cold]
    pub(super) fn line_of_statement(&mut self, stmt: Stmt, block: Block) {
        self.line = self.module.line_of(stmt, block).or(self.line);
        self.line.into_iter().for_each(|line| self.directive(line));
    }

    /// Moves the `if` of an `else if` to a line of its own.
    #[cold]
    pub(super) fn break_line_for(&mut self, stmt: Stmt, block: Block) {
        self.out.truncate(self.out.len() - 1);
        self.push("\n");
        self.line_of_statement(stmt, block);
        self.start_line();
    }

    fn directive(&mut self, Line { file, number }: Line) {
        self.push("#line ");
        self.decimal(number);
        if self.is_vulkan() {
            self.push(" \"");
            self.file_name(file);
            self.push("\"\n");
        } else {
            self.push(" ");
            self.decimal(self.files.partition_point(|&other| other < file) as u32);
            self.push("\n");
        }
    }

    fn file_name(&mut self, file: &str) {
        self.push(&harmless(file));
    }
}

/// glslang's longest string.
const MAX_FILE_NAME: usize = 1000;

/// The end of a path, with nothing in it that could end a string or comment, or that GLSL ES forbids.
fn harmless(path: &str) -> String {
    let end = &path[path.ceil_char_boundary(path.len().saturating_sub(MAX_FILE_NAME))..];
    let replaced = end.chars().map(|character| match character {
        '\\' => '/',
        _ if character.is_ascii_alphanumeric() || " +-./:_~".contains(character) => character,
        _ => '_',
    });
    replaced.collect()
}

#[test]
fn a_path_never_becomes_syntax() {
    assert_eq!(harmless(r"C:\my crate-1.0\src\lib.rs"), "C:/my crate-1.0/src/lib.rs");
    assert_eq!(harmless("a\"\n#error é*/\0\r\\"), "a___error __/__/");
    assert_eq!(harmless(&"é".repeat(2000)).len(), MAX_FILE_NAME / 2);
}
