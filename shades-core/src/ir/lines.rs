//! The Rust lines of statements. They lie beside the code, which is therefore the same with and without them.

use super::{Block, ExprId, FunctionId, Module, Stmt};
use crate::few::insert_sorted;
use crate::hash::Map;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Line {
    pub file: &'static str,
    pub number: u32,
}

/// Statements move and have no identity, so each is known by something that stays with it.
#[derive(Default)]
pub(crate) struct Lines {
    /// By the number of a statement's [`Stmt::subject`].
    pub of_subjects: Map<u32, Line>,
    /// By where a block starts, for the jump that ends it.
    pub of_jumps: Map<u32, Line>,
}

impl Stmt {
    /// The value that it stores, returns, tests or evaluates.
    pub fn subject(&mut self) -> Option<&mut ExprId> {
        match self {
            Self::Declare(_, value) | Self::Loop(_, value, _) => value.as_mut(),
            Self::Assign(_, value)
            | Self::Evaluate(value)
            | Self::Return(value)
            | Self::If(value, ..)
            | Self::Switch(value, ..) => Some(value),
            _ => None,
        }
    }

    pub fn is_jump(self) -> bool {
        matches!(self, Self::Break | Self::Continue | Self::Return(_) | Self::Discard)
    }
}

impl Module {
    /// Where a function's body starts. `None` if lines are off, and for the library, which serves many callers.
    #[inline]
    pub fn line_of_function(&self, function: FunctionId) -> Option<Line> {
        self.lines.as_ref()?;
        let source = self[function].source;
        let number = source.nodes.line(source.body)?;
        (!source.is_library()).then_some(Line { file: source.file, number })
    }

    /// The line of a statement in `block`. One that the linker or a rewrite made up may have none.
    pub fn line_of(&self, mut stmt: Stmt, block: Block) -> Option<Line> {
        let lines = self.lines.as_ref()?;
        let of_jump = lines.of_jumps.get(&block.start).filter(|_| stmt.is_jump());
        stmt.subject().and_then(|subject| lines.of_subjects.get(&subject.0)).or(of_jump).copied()
    }

    /// The files that the lines of these functions name, sorted.
    pub fn files_of(&self, functions: impl Iterator<Item = FunctionId>) -> Vec<&'static str> {
        let mut files = Vec::new();
        for function in functions {
            if let Some(first) = self.line_of_function(function) {
                insert_sorted(&mut files, first.file);
                self.for_each_statement(self[function].body, &mut |stmt, block| {
                    if let Some(line) = self.line_of(stmt, block) {
                        insert_sorted(&mut files, line.file);
                    }
                });
            }
        }
        files
    }

    /// Each statement in and below `block`, with the block that holds it.
    pub fn for_each_statement(&self, block: Block, visit: &mut dyn FnMut(Stmt, Block)) {
        for &stmt in self.block(block) {
            visit(stmt, block);
            let cases = if let Stmt::Switch(_, cases, _) = stmt { &self.cases[cases.indices()] } else { &[] };
            for inner in cases.iter().filter_map(|case| case.body).chain(stmt.children().1) {
                self.for_each_statement(inner, visit);
            }
        }
    }
}
