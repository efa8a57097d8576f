//! What shows too late in a program to be acted on. The linker notes it and starts again.
//!
//! Each lesson makes some code more general, and a program that never teaches it keeps the plain form.

use super::cell::Holder;
use super::value::CHOSEN_AT_RUN_TIME;
use super::{Flow, Linker, Stop};

#[derive(Clone, Copy)]
pub(super) enum Lesson {
    /// A borrowed array is replaced, so each borrow must be a copy.
    BorrowsAreCopies,
    /// A closure, iterator or resource is assigned to, so each `mut` variable that holds one must be a cell.
    VariablesAreCells,
    /// A cell holds things of different shapes, so each must record which it has.
    CellsChoose,
    /// An iterator is taken up from the back, so each must keep both its ends in variables.
    CursorsHaveTwoEnds,
}

#[derive(Default)]
pub(super) struct Lessons {
    learnt: u8,
    /// What holds slices. Coercions leave no trace, so the first value may have looked like an array.
    pub slices: Vec<Holder>,
}

impl Lessons {
    #[inline]
    pub fn has(&self, lesson: Lesson) -> bool {
        self.learnt >> lesson as u8 & 1 == 1
    }
}

impl Linker {
    /// Starts linking again. If the lesson is not new, it has not helped.
    #[cold]
    pub(super) fn learn<T>(&mut self, lesson: Lesson) -> Flow<T> {
        if self.lessons.has(lesson) {
            return self.unsupported(CHOSEN_AT_RUN_TIME);
        }
        self.lessons.learnt |= 1 << lesson as u8;
        Err(Stop::Failed)
    }

    /// Likewise, now that `holder` is known to hold slices.
    #[cold]
    pub(super) fn learn_of_slices<T>(&mut self, holder: Holder) -> Flow<T> {
        if self.lessons.slices.contains(&holder) {
            return self.unsupported(CHOSEN_AT_RUN_TIME);
        }
        // Each of these costs another attempt.
        self.spend(self.nodes.saturating_mul(self.lessons.slices.len()))?;
        self.lessons.slices.push(holder);
        Err(Stop::Failed)
    }
}
