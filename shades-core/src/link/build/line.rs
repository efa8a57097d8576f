//! Records the Rust line of each statement, if debug information is asked for.

use crate::ir::{Block, ExprKind, Line, Stmt};
use crate::link::{Flow, Linker};

/// Where the statements that are emitted now get their lines.
#[derive(Clone, Copy)]
pub(in crate::link) enum LineSource {
    Off,
    Graph,
    /// A rewrite runs. This is the line of the statement that it links again; its own have none.
    Edit(Option<Line>),
}

impl Linker {
    /// Of the statement that was emitted last.
    #[cold]
    pub(super) fn note_line(&mut self) {
        let line = match self.line_source {
            // A rewrite runs in an entry point's frame, but the functions that it calls have their own.
            LineSource::Edit(line) if self.current_site().function.id == self.frames[0].function.id => line,
            _ => Some(self.source_line()).map(|(file, number)| Line { file, number }),
        };
        let Some((line, mut stmt)) = line.and_then(|line| Some((line, self.open.pop()?))) else { return };
        let (is_jump, mut lines) = (stmt.is_jump(), self.module.lines.take().unwrap_or_default());
        match stmt.subject() {
            Some(subject) if !is_jump || self.module.types.has_data(self.ty(*subject)) => {
                // Two statements can share a value such as `x`. A call stands in only one, and must keep its identity.
                let is_call = matches!(self.module[*subject].kind, ExprKind::Call(..) | ExprKind::Operation(..));
                if !is_call && lines.of_subjects.get(&subject.0).is_some_and(|&other| other != line) {
                    *subject = self.add(self.module[*subject]);
                }
                lines.of_subjects.insert(subject.0, line);
            }
            // A jump ends its block, so that block is the next to be stored.
            _ if is_jump => _ = lines.of_jumps.insert(self.module.stmts.len() as u32, line),
            _ => {}
        }
        self.module.lines = Some(lines);
        self.open.push(stmt);
    }

    /// Runs `link`, whose statements take the line of `original` in `block`. For a rewrite's own, give `Nothing`.
    pub(in crate::link) fn in_place_of(
        &mut self,
        original: Stmt,
        block: Block,
        link: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let outer = self.line_source;
        if !matches!(outer, LineSource::Off) {
            self.line_source = LineSource::Edit(self.module.line_of(original, block));
        }
        let result = link(self);
        self.line_source = outer;
        result
    }
}
