//! Running an iterator from its back, and its length, on which that depends.

use super::indexed::{Extent, Indexed, Numbers, Stride};
use super::{Cursor, FlatMap, Iter, IterId, Step};
use crate::few::Each;
use crate::graph::Primitive;
use crate::ir::ExprId;
use crate::link::value::Val;
use crate::link::{Flow, Linker};

impl Linker {
    /// `source.rev()`
    pub(super) fn reversed(&mut self, source: IterId) -> Flow<IterId> {
        let reversed = match self.iter(source) {
            Iter::Reversed(inner) => return Ok(inner),
            Iter::Numbers(numbers @ Numbers { stride: Stride::Up(1), .. }) => {
                Iter::Numbers(Numbers { stride: Stride::Down, ..numbers })
            }
            Iter::Adapted(inner, step @ (Step::Map(_) | Step::Copied | Step::Filter(_) | Step::FilterMap(_))) => {
                Iter::Adapted(self.reversed(inner)?, step)
            }
            _ if let Some(indexed) = self.by_position(source) => Iter::Indexed(self.mirrored(indexed)),
            _ => Iter::Reversed(source),
        };
        Ok(self.add_iterator(reversed))
    }

    /// An iterator that takes the items that `source` has now from its back. It serves for one loop.
    ///
    /// An adaptor's own state tells only of its front, so it stays as it is.
    pub(super) fn back_of(&mut self, source: IterId) -> Flow<IterId> {
        let turned = match self.iter(source) {
            Iter::Chain(first, second) => Iter::Chain(self.reversed(second)?, self.reversed(first)?),
            Iter::Borrowed(inner) => return self.reversed(inner),
            Iter::Fused(inner, goes_on) => Iter::Fused(self.reversed(inner)?, goes_on),
            Iter::Chosen(choice) => self.for_each_chosen(choice, Self::reversed)?,
            Iter::Adapted(inner, step) => return self.back_of_adapted(inner, step),
            _ => return self.reversed(source),
        };
        Ok(self.add_iterator(turned))
    }

    fn back_of_adapted(&mut self, inner: IterId, step: Step) -> Flow<IterId> {
        if let Step::Zip(other, _) = step {
            let lengths = [self.items_left(inner)?, self.items_left(other)?].each(|len| self.pin_as("len", len));
            let surplus = [0, 1].each(|own| self.saturating_sub(lengths[own], lengths[1 - own]));
            let (first, second) = (self.without_last(inner, surplus[0])?, self.without_last(other, surplus[1])?);
            let second = self.keep_position(second)?;
            let goes_on = self.flag("paired", true);
            return Ok(self.add_iterator(Iter::Adapted(first, Step::Zip(second, goes_on))));
        }
        // Only `repeat` and `repeat_with` can be both, and std then takes from their front.
        if matches!(step, Step::Take(_)) && self.is_endless(inner) {
            return Ok(self.add_iterator(Iter::Adapted(inner, step)));
        }
        let mut back = self.reversed(inner)?;
        let step = match step {
            Step::FlatMap(FlatMap { function, backwards, begun: [own, other] }) => {
                let begun = if own.is_some() && other.is_none() { return self.need_two_ends() } else { [other, own] };
                Step::FlatMap(FlatMap { function, backwards: !backwards, begun })
            }
            Step::Enumerate(next) => {
                let end = self.items_left(inner).map(|len| self.binary(Primitive::Add, next.read, len))?;
                Step::CountDown(self.tally("index", end))
            }
            Step::Skip(skipped) => {
                let kept = self.items_left(inner).map(|len| self.saturating_sub(len, skipped.read))?;
                Step::Take(self.tally("to_take", kept))
            }
            Step::Take(taken) => {
                let surplus = self.items_left(inner).map(|len| self.saturating_sub(len, taken.read))?;
                let surplus = self.tally("to_skip", surplus);
                back = self.add_iterator(Iter::Adapted(back, Step::Skip(surplus)));
                step
            }
            Step::EveryNth(skipped, gap) => {
                let (len, stride) = (self.items_left(inner)?, self.with_literal(Primitive::Add, gap, 1));
                let len = self.share(len);
                let reach = self.binary(Primitive::Sub, len, skipped.read);
                let last = self.with_literal(Primitive::Sub, reach, 1);
                let after_last = self.binary(Primitive::Rem, last, stride);
                let any = self.binary(Primitive::Gt, len, skipped.read);
                let after_last = self.choose(any, after_last, len);
                Step::EveryNth(self.tally("to_skip", after_last), gap)
            }
            _ => step,
        };
        Ok(self.add_iterator(Iter::Adapted(back, step)))
    }

    fn is_endless(&self, iterator: IterId) -> bool {
        match self.iter(iterator) {
            Iter::Indexed(indexed) => indexed.extent == Extent::Endless,
            Iter::Cursor(cursor) => cursor.extent == Extent::Endless,
            Iter::Adapted(inner, Step::Map(_)) => self.is_endless(inner),
            Iter::Chosen(choice) => self.iterators_of(choice).all(|inner| self.is_endless(inner)),
            _ => false,
        }
    }

    /// `source` from its back, once `count` items there have been made and dropped.
    fn without_last(&mut self, source: IterId, count: ExprId) -> Flow<IterId> {
        let (back, count) = (self.reversed(source)?, self.pin_as("surplus", count));
        if let Some(indexed) = self.as_indexed(back)? {
            let rest = self.skipping(indexed, count);
            return Ok(self.add_iterator(Iter::Indexed(rest)));
        }
        let back = self.keep_position(back)?;
        let left = self.tally("to_drop", count);
        let dropped = self.add_iterator(Iter::Adapted(back, Step::Take(left)));
        self.for_each(dropped, &mut |_, _, _| Ok(()))?;
        Ok(back)
    }

    fn saturating_sub(&mut self, a: ExprId, b: ExprId) -> ExprId {
        let a = self.share(a);
        let b = self.binary(Primitive::Min, a, b);
        self.binary(Primitive::Sub, a, b)
    }

    pub(super) fn positions_left(&mut self, Cursor { front, back, inclusive, .. }: Cursor) -> Flow<Indexed> {
        let (start, end) = (front.read, self.value(back)?);
        Ok(self.index_numbers(Numbers { start, end, inclusive, stride: Stride::Up(1), is_open: false }))
    }

    /// `ExactSizeIterator::len`, to be used before the iterator moves on.
    pub(in crate::link) fn items_left(&mut self, iterator: IterId) -> Flow<ExprId> {
        let (inner, step) = match self.iter(iterator) {
            Iter::Numbers(numbers) => return Ok(self.index_numbers(numbers).count),
            Iter::Indexed(indexed) => return Ok(indexed.count),
            Iter::Cursor(Cursor { front, back, inclusive: false, item: Some(_), .. }) => {
                return self.value(back).map(|back| self.binary(Primitive::Sub, back, front.read));
            }
            Iter::Cursor(cursor) => return self.positions_left(cursor).map(|positions| positions.count),
            Iter::Generator(generator) => return self.generator_len(generator),
            Iter::Chain(first, second) => {
                let (first, second) = (self.items_left(first)?, self.items_left(second)?);
                return Ok(self.binary(Primitive::Add, first, second));
            }
            Iter::Chosen(choice) => {
                let each = &mut |linker: &mut Self, inner| {
                    linker.iterator(inner).and_then(|inner| linker.items_left(inner)).map(Val::Value)
                };
                return self.by_choice(choice, each).and_then(|len| self.value(len));
            }
            Iter::Reversed(inner) | Iter::Borrowed(inner) | Iter::Fused(inner, _) => return self.items_left(inner),
            Iter::Adapted(inner, step) => (inner, step),
        };
        let len = self.items_left(inner)?;
        Ok(match step {
            Step::Skip(skipped) => self.saturating_sub(len, skipped.read),
            Step::Take(taken) => self.binary(Primitive::Min, len, taken.read),
            Step::Zip(other, _) => self.items_left(other).map(|other| self.binary(Primitive::Min, len, other))?,
            Step::EveryNth(skipped, gap) => {
                let (len, stride) = (self.saturating_sub(len, skipped.read), self.with_literal(Primitive::Add, gap, 1));
                let len = self.share(len);
                let (any, last) = (self.with_literal(Primitive::Ne, len, 0), self.with_literal(Primitive::Sub, len, 1));
                let (steps, none) = (self.binary(Primitive::Div, last, stride), self.uint(0));
                let count = self.with_literal(Primitive::Add, steps, 1);
                self.choose(any, count, none)
            }
            // rustc allows only those that keep the length.
            _ => len,
        })
    }
}
