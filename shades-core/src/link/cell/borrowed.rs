//! What a cell's content borrows mutably from a block inside the cell's own.
//!
//! For a join that is a temporary of one path, which Rust keeps as long as the `let`. Otherwise Rust has checked that
//! the reference is used only inside that block, but code for it is emitted at every use of the cell.

use super::{CellId, Home, Slot, Walk};
use crate::ir::Ty;
use crate::link::value::Val;
use crate::link::{Flow, Linker};

const BORROWS_INNER: &str = "a GPU has no pointers, so this `&mut` cannot be assigned to a variable outside the loop or \
    branch that has what it leads to; use a `let` inside, or write `move` if it is in a closure";
const KEPT_ELEMENT: &str = "a GPU has no pointers, so a `&mut` to an element that is chosen at run time, and holds a closure, \
    iterator or slice, cannot leave its branch or loop; keep the index";

impl Linker {
    /// Makes what `anatomy` borrows last as long as `cell`.
    pub(super) fn keep_borrowed(&mut self, cell: CellId, anatomy: &Walk) -> Flow<()> {
        let home = self.cells[cell];
        let is_element = |cell: &CellId| {
            let cell = &self.cells.all[cell.0 as usize];
            cell.originals.is_some() || matches!(cell.slot, Slot::Among(..))
        };
        if anatomy.inner_cells.iter().any(is_element) {
            return self.unsupported(KEPT_ELEMENT);
        }
        let is_join = home.holder.is_join();
        let (outlasts_round, may_consume) =
            (!is_join && self.loop_depth() > usize::from(home.loops), !anatomy.consumers.is_empty());
        if outlasts_round {
            self.refuse_kept_doubts(&anatomy.consumers)?;
        }
        // Each round makes a variable anew, over what a closure has moved. So does linking the loop again, without end.
        let is_renewed = outlasts_round && (may_consume || self.cells.all[cell.0 as usize].read_at.is_some());
        // Only a temporary has no other path that goes on using it.
        let are_temporaries = is_join && !may_consume;
        if !(are_temporaries || anatomy.inner_cells.is_empty())
            || !anatomy.inner_variables.iter().all(|&variable| !is_renewed && self.hoist(variable))
        {
            return self.unsupported(BORROWS_INNER);
        }
        anatomy.inner_cells.iter().try_for_each(|&temporary| self.move_out(temporary, home))
    }

    fn move_out(&mut self, cell: CellId, to: Home) -> Flow<()> {
        let declared = if let Slot::Empty(ty) = *self.slot(cell) { ty } else { Ty::TRANSIENT };
        let moved = self.cell(Home { holder: self.cells[cell].holder, ..to }, declared);
        self.put(moved, Val::Cell(cell))?;
        self.cells.all.swap(cell.0 as usize, moved.0 as usize);
        Ok(())
    }
}
