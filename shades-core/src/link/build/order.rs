//! Keeps operands in Rust's order.
//!
//! An operand's expression runs only when a statement uses it, and a later operand may emit statements
//! first. If those write what it reads, it is moved into a variable at the point where it was linked.

use crate::ir::{ExprId, Facts, Reads};
use crate::link::value::Val;
use crate::link::{Flow, Linker};

pub(in crate::link) struct OperandStack {
    operands: Vec<Operand>,
    pub writes: Writes,
}

#[derive(Clone, Copy)]
pub(in crate::link) struct Operand {
    val: Val,
    /// The length of [`Linker::open`] when it was linked.
    position: u32,
    time: Time,
}

/// Counts writes.
pub(in crate::link) type Time = u32;

#[derive(Clone, Copy, Default)]
pub(in crate::link) struct Writes {
    pub now: Time,
    /// When each bit of [`Reads`] was last written.
    last: [Time; Reads::BITS as usize],
}

impl Writes {
    pub fn any_since(&self, time: Time, reads: Reads) -> bool {
        self.now != time
            && reads != 0
            && self.last.iter().enumerate().any(|(bit, &last)| reads >> bit & 1 == 1 && last > time)
    }
}

impl Default for OperandStack {
    fn default() -> Self {
        Self { operands: Vec::with_capacity(24), writes: Writes::default() }
    }
}

impl OperandStack {
    #[inline]
    pub fn len(&self) -> usize {
        self.operands.len()
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.operands.truncate(len);
    }
}

impl core::ops::Index<usize> for OperandStack {
    type Output = Val;

    #[inline]
    fn index(&self, index: usize) -> &Val {
        &self.operands[index].val
    }
}

impl core::ops::IndexMut<usize> for OperandStack {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Val {
        &mut self.operands[index].val
    }
}

impl Linker {
    pub(in crate::link) fn note_write(&mut self, mut written: Reads) {
        self.effects.writes |= written & Facts::MEMORY;
        let writes = &mut self.operands.writes;
        writes.now += 1;
        while written != 0 {
            writes.last[written.trailing_zeros() as usize] = writes.now;
            written &= written - 1;
        }
    }

    #[inline]
    pub(in crate::link) fn operand(&self, val: Val) -> Operand {
        Operand { val, position: self.open.len() as u32, time: self.operands.writes.now }
    }

    #[inline(always)]
    pub(in crate::link) fn push_operand(&mut self, val: Val) {
        self.operands.operands.push(self.operand(val));
    }

    /// Protects the operands from `first` on against what was written after each was linked.
    #[inline]
    pub(in crate::link) fn settle(&mut self, first: usize) {
        if self.operands.operands.get(first).is_some_and(|operand| operand.time != self.operands.writes.now) {
            self.settle_each(first);
        }
    }

    fn settle_each(&mut self, first: usize) {
        // From the last to the first, so that an insertion moves no position that is still needed.
        for index in (first..self.operands.len()).rev() {
            self.operands[index] = self.settled(self.operands.operands[index]);
        }
    }

    fn settled(&mut self, Operand { val, position, time }: Operand) -> Val {
        let reads = self.readable(self.peel(val)).map_or(0, |expr| self.facts(expr).reads);
        if !self.operands.writes.any_since(time, reads) {
            return val;
        }
        let (end, pinned) = (self.open.len(), self.detached(val));
        let added = self.open.len() - end;
        self.open[position as usize..].rotate_right(added);
        pinned
    }

    /// The base of an index that has written something. If Rust has borrowed it, it can only have changed as the copy of a reference.
    #[cold]
    pub(in crate::link) fn settled_base(&mut self, base: Operand, is_borrowed: bool) -> Val {
        match base.val {
            Val::Place(place)
                if is_borrowed
                    && self.operands.writes.any_since(base.time, self.facts(place.read).reads)
                    && !self.is_global(place.read)
                    && self.fork(place).is_none() =>
            {
                let val = Val::Value(self.load(place));
                self.settled(Operand { val, ..base })
            }
            _ => self.settled(base),
        }
    }

    /// Links `second` after `first` has been, and returns both.
    #[inline(always)]
    pub(in crate::link) fn then(
        &mut self,
        first: Val,
        second: impl FnOnce(&mut Self) -> Flow<Val>,
    ) -> Flow<(Val, Val)> {
        let operand = self.operand(first);
        let second = second(self)?;
        Ok((if operand.time == self.operands.writes.now { first } else { self.settled(operand) }, second))
    }

    /// Takes the operands from `first` on off the stack, as values, and hands them to `consume`.
    #[inline]
    pub(in crate::link) fn with_values<T>(
        &mut self,
        first: usize,
        consume: impl FnOnce(&mut Self, &mut [ExprId]) -> Flow<T>,
    ) -> Flow<T> {
        let (count, mut few, mut many) = (self.operands.len() - first, [ExprId(0); 8], Vec::new());
        let values = if count <= few.len() {
            &mut few[..count]
        } else {
            many.resize(count, ExprId(0));
            &mut many[..]
        };
        for (offset, value) in values.iter_mut().enumerate() {
            *value = self.value(self.operands[first + offset])?;
        }
        self.operands.truncate(first);
        consume(self, values)
    }
}
