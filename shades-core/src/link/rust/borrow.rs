//! Shared borrows of local variables.
//!
//! A variable holds a shared reference as a copy, and Rust lets it be replaced while other references lead to the
//! same data. A borrow is an alias of its variable, which is free but would then see the new value. So one that is
//! kept becomes a copy. Arrays stay aliases, unless a borrowed one is ever replaced: then linking starts again.

use crate::ir::VarId;
use crate::link::lessons::Lesson;
use crate::link::value::{Place, Slice, Through, Val};
use crate::link::{Flow, Linker};

#[derive(Default)]
pub(in crate::link) struct Borrows {
    /// Whether some function replaces an array that it was lent.
    pub(super) lent_is_replaced: bool,
    /// The variables with arrays that have been borrowed.
    aliased: Vec<VarId>,
}

impl Linker {
    /// `&val`
    pub(super) fn shared_borrow(&mut self, val: Val) -> Val {
        let referent = match val {
            Val::Slice(slice) => {
                let base = self.borrowed(self.held(slice).base);
                Val::Slice(self.hold(Slice { base, ..self.held(slice) }))
            }
            _ => self.borrowed(val),
        };
        self.refer(Through::Shared, referent)
    }

    /// As [`Self::pin_val`], and a shared reference no longer depends on the variable that it was taken from.
    pub(in crate::link) fn detached(&mut self, val: Val) -> Val {
        match self.peel_from(val, Through::Nothing) {
            (Val::Place(place), Through::Shared) if !self.is_global(place.read) => {
                let referent = self.as_it_is_now("value", place);
                self.refer(Through::Shared, referent)
            }
            _ => self.pin_val(val),
        }
    }

    /// Part of a local variable, for a reader that outlasts the present statement.
    pub(super) fn as_it_is_now(&mut self, hint: &'static str, place: Place) -> Val {
        if self.local_with_array(place).is_none() {
            return Val::Value(self.pin_as(hint, place.read));
        }
        let pinned = self.pin_val(Val::Place(place));
        self.borrowed(pinned)
    }

    fn borrowed(&mut self, val: Val) -> Val {
        let Val::Place(place) = val else { return val };
        let Some(root) = self.local_with_array(place) else { return val };
        if self.lessons.has(Lesson::BorrowsAreCopies) {
            return Val::Value(self.pin_as("elements", place.read));
        }
        if !self.borrows.aliased.contains(&root) {
            self.borrows.aliased.push(root);
        }
        val
    }

    /// Called when `place` gets a new value as a whole.
    pub(super) fn check_unborrowed(&mut self, place: Place) -> Flow<()> {
        let Some(root) = self.local_with_array(place) else { return Ok(()) };
        self.borrows.lent_is_replaced |= self.module[root].inout;
        if self.borrows.aliased.contains(&root) { self.learn(Lesson::BorrowsAreCopies) } else { Ok(()) }
    }

    fn local_with_array(&self, place: Place) -> Option<VarId> {
        let is_local_array = self.module.types.has_array(self.ty(place.read)) && !self.is_global(place.read);
        is_local_array.then(|| self.module.root(place.read)).flatten()
    }
}
