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
        match (start != self.operands.writes.now).then(|| self.holder_of(place)).flatten() {
            Some(Val::Cell(cell)) if self.is_filled_since(cell, start) => self.unsupported(REPOINTED),
            _ => Ok(()),
        }
    }

    /// Likewise for the `base` of an index. If Rust has borrowed that, it can only have changed as the copy of a reference.
    #[cold]
    pub(super) fn check_kept_in_index(&mut self, place: NodeId, base: Val, is_borrowed: bool, start: Time) -> Flow<()> {
        match base {
            Val::Place(base) if is_borrowed && self.operands.writes.any_since(start, self.facts(base.read).reads) => self.unsupported(REPOINTED),
            _ => self.check_kept(place, start),
        }
    }

    /// The first cell on the way to `place`, or else what its variable or field is.
    fn holder_of(&self, place: NodeId) -> Option<Val> {
        match self.frame.function.nodes.get(place) {
            Node::Variable(variable) => Some(self.binding(variable)),
            Node::Deref(base, _) | Node::Index(base, ..) => self.holder_of(base).map(|held| self.peel(held)),
            Node::Field(base, name) => match self.peel(self.holder_of(base)?) {
                Val::Aggregate(whole) => {
                    let members = self.module.types.members(self.held(whole).ty);
                    members.iter().position(|member| member.name == name).map(|index| self.members(whole)[index])
                }
                other => Some(other),
            },
            _ => None,
        }
    }
}
