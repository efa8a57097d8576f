//! A reference that is pointed elsewhere in the middle of an expression which goes through it, as in `r[{ r = other; 0 }]`.
//!
//! Whether Rust then uses the old target or the new one depends on what the linker cannot see, so this is refused.

use crate::graph::{Node, NodeId};
use crate::link::build::Time;
use crate::link::value::Val;
use crate::link::{Flow, Linker};

const REPOINTED: &str = "this assigns to a reference while it indexes, updates or matches what that leads to; \
    assign in a statement of its own";

impl Linker {
    /// Refuses a change since `start` to a reference that `place` goes through.
    #[inline]
    pub(in crate::link) fn check_kept(&mut self, place: NodeId, start: Time) -> Flow<()> {
        if start == self.operands.writes.now || !self.has_cells() {
            return Ok(());
        }
        self.follow(place, start).map(drop)
    }

    fn is_changed_since(&mut self, val: Val, start: Time) -> bool {
        let parts = match self.peel(val) {
            Val::Cell(cell) if self.is_filled_since(cell, start) => return true,
            Val::Cell(cell) => vec![self.content(cell)],
            Val::Slice(slice) => vec![self.held(slice).base],
            Val::Aggregate(all) => self.members(all).to_vec(),
            _ => return false,
        };
        parts.into_iter().any(|part| self.is_changed_since(part, start))
    }

    /// What is behind the references at `place`, as far as that may hold more of them.
    #[cold]
    fn follow(&mut self, place: NodeId, start: Time) -> Flow<Option<Val>> {
        let mut held = match self.frame.function.nodes.get(place) {
            Node::Variable(variable) => Some(self.binding(variable)),
            Node::Deref(base, _) => self.follow(base, start)?,
            // What is taken from an element may be a copy, which no assignment to the array would reach.
            Node::Index(base, ..) => match self.follow(base, start)? {
                Some(array) if self.is_changed_since(array, start) => return self.unsupported(REPOINTED),
                _ => None,
            },
            Node::Field(base, name) if let Some(Val::Aggregate(whole)) = self.follow(base, start)? => {
                let members = self.module.types.members(self.held(whole).ty);
                members.iter().position(|member| member.name == name).map(|index| self.members(whole)[index])
            }
            _ => None,
        };
        while let Some(Val::Cell(cell)) = held.map(|held| self.peel(held)) {
            if self.is_filled_since(cell, start) {
                return self.unsupported(REPOINTED);
            }
            held = Some(self.content(cell));
        }
        Ok(held.map(|held| self.peel(held)))
    }
}
