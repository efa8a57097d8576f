//! What shows too late in a program to be acted on. The linker notes it and starts again.
//!
//! Each lesson makes some code more general, and a program that never teaches it keeps the plain form.

use super::cell::Holder;
use super::value::{NOT_ASSIGNABLE, Place, Val};
use super::{Flow, Linker, Stop};
use crate::hash::Set;
use crate::ir::Ty;

pub(super) const UNSEEN_SLICE: &str =
    "a shader cannot see that Rust has made a slice of an array here; write `&array[..]` where it is borrowed";

#[derive(Clone, Copy)]
pub(super) enum Lesson {
    /// A borrowed array is replaced, so each borrow must be a copy.
    BorrowsAreCopies,
    /// A closure, iterator or resource is assigned to, so each `mut` variable that holds one must be a cell.
    VariablesAreCells,
    /// So is a temporary that holds one, so each that is lent must be a cell too.
    TemporariesAreCells,
    /// A cell holds things of different shapes, so each must record which it has.
    CellsChoose,
    /// An iterator is taken up from the back, so each must keep both its ends in variables.
    CursorsHaveTwoEnds,
    /// What a function was lent holds a slice that looked like an array, so each that is lent an array must be inlined.
    LentArraysStay,
    /// A reference is assigned to inside a place that goes through it, so each place must be followed again where it is used.
    PlacesHaveRoutes,
}

#[derive(Default)]
pub(super) struct Lessons {
    learnt: u8,
    /// What holds slices. Coercions leave no trace, so the first value may have looked like an array.
    slices: Set<Holder>,
    /// Those that this attempt has found.
    new_slices: Vec<Holder>,
    /// What holds shared references, although the first value may have been a `&mut`.
    shared: Set<Holder>,
    attempts: usize,
}

impl Lessons {
    #[inline]
    pub fn has(&self, lesson: Lesson) -> bool {
        self.learnt >> lesson as u8 & 1 == 1
    }

    #[inline]
    pub fn knows_of_slices(&self) -> bool {
        !self.slices.is_empty()
    }

    pub fn holds_slices(&self, holder: Holder) -> bool {
        self.knows_of_slices() && self.slices.contains(&holder)
    }

    pub fn holds_shared(&self, holder: Holder) -> bool {
        self.shared.contains(&holder)
    }

    /// Whether they have come too late for this attempt, whose module and errors then mean nothing.
    pub fn spoil_attempt(&self) -> bool {
        !self.new_slices.is_empty()
    }

    pub fn for_next_attempt(mut self) -> Self {
        self.slices.extend(self.new_slices.drain(..));
        Self { attempts: self.attempts + 1, ..self }
    }
}

impl Linker {
    /// Starts linking again. If the lesson is not new, it has not helped.
    #[cold]
    pub(super) fn learn<T>(&mut self, lesson: Lesson) -> Flow<T> {
        if self.lessons.has(lesson) {
            return self.unsupported(NOT_ASSIGNABLE);
        }
        self.lessons.learnt |= 1 << lesson as u8;
        Err(Stop::Failed)
    }

    /// Starts linking again, now that `holder` has been given a `&` after a `&mut`.
    #[cold]
    pub(super) fn learn_of_shared(&mut self, holder: Holder) -> Flow<()> {
        self.spend_on_attempt()?;
        if self.lessons.shared.insert(holder) { Err(Stop::Failed) } else { self.unsupported(NOT_ASSIGNABLE) }
    }

    /// One holder can hide the next, so the attempts need a limit.
    fn spend_on_attempt(&mut self) -> Flow<()> {
        self.spend(self.nodes.saturating_mul(self.lessons.attempts))
    }

    /// As [`Self::learn_of_slices`], where `holder` has had an `earlier` type. Arrays of one length differ only in their elements.
    #[cold]
    pub(super) fn learn_from(&mut self, holder: Holder, earlier: Ty, val: Val) -> Flow<()> {
        self.check_not_dereferenced(earlier, val)?;
        let is_slice = self.module.types.element(earlier).is_some_and(|(_, len)| len != self.sequence_len(val));
        self.learn_of_slices(if is_slice { holder } else { holder.inside() })
    }

    /// Likewise where `place` is given `val`, which has another type.
    #[cold]
    pub(super) fn learn_at(&mut self, place: Place, val: Val) -> Flow<()> {
        self.destinations(place).into_iter().try_for_each(|Place { read }| {
            let Some(root) = self.module.root(read) else { return self.unsupported(UNSEEN_SLICE) };
            match self.holder_of(root) {
                _ if self.module[root].inout => self.learn(Lesson::LentArraysStay),
                Some(holder) if self.module[root].ty == self.ty(read) => self.learn_from(holder, self.ty(read), val),
                Some(holder) => self.learn_of_slices(holder.inside()),
                None => self.unsupported(UNSEEN_SLICE),
            }
        })
    }

    /// Notes that `holder` holds slices. The attempt goes on without the value at hand, to find the other such holders.
    #[cold]
    pub(super) fn learn_of_slices(&mut self, holder: Holder) -> Flow<()> {
        if self.lessons.holds_slices(holder) {
            return self.unsupported(UNSEEN_SLICE);
        }
        if !self.lessons.spoil_attempt() {
            self.spend_on_attempt()?;
        }
        self.lessons.new_slices.push(holder);
        Ok(())
    }
}
