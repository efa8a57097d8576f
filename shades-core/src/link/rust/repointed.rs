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

    /// Likewise for the `base` of an index. If Rust has borrowed that, it can only have changed as the copy of a reference.
    #[cold]
    pub(super) fn check_kept_in_index(&mut self, place: NodeId, base: Val, is_borrowed: bool, start: Time) -> Flow<()> {
        match base {
            Val::Place(base) if is_borrowed && self.operands.writes.any_since(start, self.facts(base.read).reads) => {
                self.unsupported(REPOINTED)
            }
            _ => self.check_kept(place, start),
        }
    }

    /// What is behind the references at `place`, as far as that may hold more of them.
    #[cold]
    fn follow(&mut self, place: NodeId, start: Time) -> Flow<Option<Val>> {
        let mut held = match self.frame.function.nodes.get(place) {
            Node::Variable(variable) => Some(self.binding(variable)),
            Node::Deref(base, _) => self.follow(base, start)?,
            Node::Index(base, ..) => self.follow(base, start).map(|_| None)?,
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
