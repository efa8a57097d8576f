//! Iterators. An adaptor only describes its work; `drive` fuses a chain of them into one loop.

use super::source::{Indexed, Item, Numbers, Stride};
use crate::graph::{Intrinsic, Primitive};
use crate::ir::{ExprId, Ty};
use crate::link::value::{Place, Range, Through, Val};
use crate::link::{Flow, Linker};

#[derive(Clone, Copy)]
pub(in crate::link) struct IterId(u32);

#[derive(Default)]
pub(in crate::link) struct Iterators {
    all: Vec<Iter>,
    pub(super) items: Vec<Item>,
}

impl core::ops::Index<IterId> for Iterators {
    type Output = Iter;

    fn index(&self, id: IterId) -> &Iter {
        &self.all[id.0 as usize]
    }
}

#[derive(Clone, Copy)]
pub(in crate::link) enum Iter {
    Numbers(Numbers),
    Indexed(Indexed),
    /// With its position in a variable, so that it can be taken up again.
    Cursor(Indexed, Place),
    Chain(IterId, IterId),
    Adapted(IterId, Step),
}

/// What an adaptor does with each item. Places hold its state.
#[derive(Clone, Copy)]
pub(in crate::link) enum Step {
    Map(Val),
    Copied,
    Filter(Val),
    FilterMap(Val),
    FlatMap(Val),
    Enumerate(Place),
    /// How many are still to be dropped.
    Skip(Place),
    /// How many are still to be given.
    Take(Place),
    /// How many to drop before the next, and after it.
    EveryNth(Place, ExprId),
    /// The place says whether the iterator goes on.
    TakeWhile(Val, Place),
    /// The place says whether it is still dropping.
    SkipWhile(Val, Place),
    /// The place says whether the other iterator goes on.
    Zip(IterId, Place),
}

impl Linker {
    fn add_iterator(&mut self, iterator: Iter) -> IterId {
        self.iterators.all.push(iterator);
        IterId(self.iterators.all.len() as u32 - 1)
    }

    /// `IntoIterator::into_iter`
    pub(in crate::link) fn iterator(&mut self, val: Val) -> Flow<IterId> {
        let (inner, through) = self.peel_from(val, Through::Nothing);
        let iterator = match inner {
            Val::Iterator(iterator) => return Ok(iterator),
            Val::Range(range) if let Range { start: Some(start), end, inclusive } = self.held(range) => {
                let greatest = if self.ty(start) == Ty::I32 { i32::MAX as u32 } else { u32::MAX };
                let bound = end.unwrap_or_else(|| self.literal(self.ty(start), greatest));
                Iter::Numbers(Numbers {
                    start,
                    end: bound,
                    inclusive: inclusive && end.is_some(),
                    stride: Stride::Up(1),
                })
            }
            _ if self.is_option(self.type_of(inner)) => {
                let option = if through == Through::Nothing { self.owned(inner)? } else { inner };
                let option = self.pin_val(option);
                let (tag, payload) = (self.member_of(option, 0), self.member_of(option, 1));
                let (count, payload) = (self.value(tag)?, self.refer(through, payload));
                Iter::Indexed(self.indexed_by(count, Item::Constant(payload)))
            }
            _ => self.elements(inner, through)?,
        };
        Ok(self.add_iterator(iterator))
    }

    /// Applies one of `Iterator`'s adaptors. `argument` is its closure, count or second iterator.
    pub(in crate::link) fn adaptor(&mut self, adaptor: Intrinsic, source: Val, argument: Option<Val>) -> Flow<Val> {
        let source = self.iterator(source)?;
        let adapted = match (adaptor, argument) {
            (Intrinsic::Rev, _) => self.reversed(source)?,
            (Intrinsic::Enumerate, _) => self.enumerated(source),
            (Intrinsic::Copied, _) => match self.as_indexed(source) {
                Some(indexed) => Iter::Indexed(Indexed { item: self.item(Item::Copied(indexed.item)), ..indexed }),
                None => Iter::Adapted(source, Step::Copied),
            },
            (Intrinsic::Chain, Some(other)) => Iter::Chain(source, self.iterator(other)?),
            (Intrinsic::Zip, Some(other)) => self.zipped(source, other)?,
            (Intrinsic::Skip | Intrinsic::Take | Intrinsic::StepBy, Some(count)) => {
                let count = self.value(count)?;
                let count = self.adapt(count, Ty::U32);
                self.by_count(adaptor, source, count)
            }
            (Intrinsic::Map, Some(function)) => {
                let indexed = self.has_no_effects(function).then(|| self.as_indexed(source)).flatten();
                match indexed.filter(|indexed| !self.lends(indexed.item)) {
                    Some(indexed) => {
                        Iter::Indexed(Indexed { item: self.item(Item::Mapped(indexed.item, function)), ..indexed })
                    }
                    None => Iter::Adapted(source, Step::Map(function)),
                }
            }
            (Intrinsic::Filter, Some(test)) => Iter::Adapted(source, Step::Filter(test)),
            (Intrinsic::FilterMap, Some(function)) => Iter::Adapted(source, Step::FilterMap(function)),
            (Intrinsic::FlatMap, Some(function)) => Iter::Adapted(source, Step::FlatMap(function)),
            (Intrinsic::TakeWhile, Some(test)) => Iter::Adapted(source, Step::TakeWhile(test, self.flag("taking"))),
            (Intrinsic::SkipWhile, Some(test)) => Iter::Adapted(source, Step::SkipWhile(test, self.flag("skipping"))),
            _ => return Ok(Val::Iterator(source)),
        };
        Ok(Val::Iterator(self.add_iterator(adapted)))
    }

    fn flag(&mut self, hint: &'static str) -> Place {
        let set = self.boolean(true);
        self.mutable(hint, Ty::BOOL, Some(set))
    }

    fn tally(&mut self, hint: &'static str) -> Place {
        let zero = self.uint(0);
        self.mutable(hint, Ty::U32, Some(zero))
    }

    fn reversed(&mut self, source: IterId) -> Flow<Iter> {
        let reverse = |linker: &mut Self, inner| linker.reversed(inner).map(|reversed| linker.add_iterator(reversed));
        Ok(match self.iterators[source] {
            Iter::Numbers(numbers @ Numbers { stride: Stride::Up(1), .. }) => {
                Iter::Numbers(Numbers { stride: Stride::Down, ..numbers })
            }
            Iter::Chain(first, second) => Iter::Chain(reverse(self, second)?, reverse(self, first)?),
            Iter::Adapted(inner, step @ (Step::Map(_) | Step::Copied | Step::Filter(_) | Step::FilterMap(_))) => {
                Iter::Adapted(reverse(self, inner)?, step)
            }
            _ => match self.as_indexed(source) {
                Some(indexed) => Iter::Indexed(self.mirrored(indexed)),
                None => {
                    return self.unsupported(
                        "a shader cannot reverse this iterator; call `rev` nearer the start of the chain",
                    );
                }
            },
        })
    }

    fn enumerated(&mut self, source: IterId) -> Iter {
        let Some(indexed) = self.as_indexed(source) else {
            return Iter::Adapted(source, Step::Enumerate(self.tally("index")));
        };
        let zero = self.uint(0);
        let position = self.item(Item::Number(zero));
        Iter::Indexed(Indexed { item: self.item(Item::Pair(position, indexed.item)), ..indexed })
    }

    fn zipped(&mut self, source: IterId, other: Val) -> Flow<Iter> {
        let other = self.iterator(other)?;
        if let (Some(first), Some(second)) = (self.as_indexed(source), self.as_indexed(other)) {
            let count = self.binary(Primitive::Min, first.count, second.count);
            return Ok(Iter::Indexed(self.indexed_by(count, Item::Pair(first.item, second.item))));
        }
        self.keep_position(other)?;
        Ok(Iter::Adapted(source, Step::Zip(other, self.flag("paired"))))
    }

    /// `skip`, `take` and `step_by`.
    fn by_count(&mut self, adaptor: Intrinsic, source: IterId, mut count: ExprId) -> Iter {
        if adaptor == Intrinsic::StepBy {
            // Rust panics on a step of 0.
            count = if self.facts(count).low == 0 { self.with_literal(Primitive::Max, count, 1) } else { count };
            if let (Iter::Numbers(numbers @ Numbers { stride: Stride::Up(1), .. }), Some(step)) =
                (self.iterators[source], self.known(count))
            {
                return Iter::Numbers(Numbers { stride: Stride::Up(step), ..numbers });
            }
        }
        let count = self.pin_as("count", count);
        let Some(indexed) = self.as_indexed(source) else {
            let step = match adaptor {
                Intrinsic::Skip => Step::Skip(self.mutable("to_skip", Ty::U32, Some(count))),
                Intrinsic::Take => Step::Take(self.mutable("to_take", Ty::U32, Some(count))),
                _ => Step::EveryNth(self.tally("to_skip"), self.with_literal(Primitive::Sub, count, 1)),
            };
            return Iter::Adapted(source, step);
        };
        Iter::Indexed(match adaptor {
            Intrinsic::Skip => self.skipping(indexed, count),
            Intrinsic::Take => {
                let taken = self.binary(Primitive::Min, indexed.count, count);
                self.indexed_by(taken, self.iterators.items[indexed.item.0])
            }
            _ => self.every_nth(indexed, count),
        })
    }

    /// A range or iterator as one that keeps its place.
    pub(in crate::link) fn resumable(&mut self, val: Val) -> Flow<Val> {
        let iterator = self.iterator(val)?;
        self.keep_position(iterator).map(|()| Val::Iterator(iterator))
    }

    /// `iterator.clone()`, which rustc allows in a shader for ranges and the iterators of slices.
    pub(in crate::link) fn cloned_iterator(&mut self, iterator: IterId) -> Val {
        if let Iter::Indexed(indexed) | Iter::Cursor(indexed, _) = self.iterators[iterator] {
            self.keep_snapshot(indexed.item);
        }
        let clone = match self.iterators[iterator] {
            Iter::Cursor(indexed, position) => {
                let passed = self.pin_as("passed", position.read);
                Iter::Indexed(self.skipping(indexed, passed))
            }
            fresh => fresh,
        };
        Val::Iterator(self.add_iterator(clone))
    }

    /// Lets an iterator be taken up again after a loop over part of it.
    pub(super) fn keep_position(&mut self, iterator: IterId) -> Flow<()> {
        match self.iterators[iterator] {
            Iter::Adapted(_, Step::FlatMap(_)) => {
                self.unsupported("a shader cannot stop and resume a `flat_map`; consume it in one `for` loop or call")
            }
            Iter::Adapted(inner, _) => self.keep_position(inner),
            Iter::Chain(first, second) => [first, second].into_iter().try_for_each(|inner| self.keep_position(inner)),
            _ => {
                if let Some(indexed) = self.as_indexed(iterator) {
                    self.iterators.all[iterator.0 as usize] = Iter::Cursor(indexed, self.tally("position"));
                }
                Ok(())
            }
        }
    }

    /// `ExactSizeIterator::len`
    pub(in crate::link) fn items_left(&mut self, iterator: IterId) -> Flow<ExprId> {
        match (self.as_indexed(iterator), self.iterators[iterator]) {
            (Some(indexed), _) => Ok(indexed.count),
            (_, Iter::Cursor(indexed, position)) => Ok(self.binary(Primitive::Sub, indexed.count, position.read)),
            (_, Iter::Adapted(inner, Step::Map(_) | Step::Copied | Step::Enumerate(_))) => self.items_left(inner),
            _ => self.unsupported("a shader cannot tell this iterator's length; use `count`"),
        }
    }
}
