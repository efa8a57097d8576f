//! Shared borrows of local variables.
//!
//! A variable holds a shared reference as a copy, and Rust lets it be replaced while other references lead to the
//! same data. A borrow is an alias of its variable, which is free but would then see the new value. So if a borrowed
//! array is ever replaced, linking starts again, and makes each borrow a copy.

use crate::ir::VarId;
use crate::link::value::{Place, Slice, Through, Val};
use crate::link::{Flow, Linker, Stop};

#[derive(Default)]
pub(in crate::link) struct Borrows {
    pub are_copies: bool,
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

    fn borrowed(&mut self, val: Val) -> Val {
        let Val::Place(place) = val else { return val };
        let Some(root) = self.local_with_array(place) else { return val };
        if self.borrows.are_copies {
            return Val::Value(self.pin_as("elements", place.read));
        }
        if !self.borrows.aliased.contains(&root) {
            self.borrows.aliased.push(root);
        }
        val
    }

    /// Called when `place` gets a new value as a whole.
    pub(super) fn check_unborrowed(&mut self, place: Place) -> Flow<()> {
        if self.local_with_array(place).is_some_and(|root| self.borrows.aliased.contains(&root)) {
            self.borrows.are_copies = true;
            return Err(Stop::Failed);
        }
        Ok(())
    }

    fn local_with_array(&self, place: Place) -> Option<VarId> {
        let is_local_array = self.module.types.has_array(self.ty(place.read)) && !self.is_global(place.read);
        is_local_array.then(|| self.module.root(place.read)).flatten()
    }
}
