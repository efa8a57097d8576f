//! The adaptors. Where items follow from positions, most of them only change that rule, and need no state.

use super::indexed::{Extent, Indexed, Item, Numbers, Stride};
use super::{FlatMap, Iter, IterId, Step};
use crate::graph::{Intrinsic, Primitive};
use crate::ir::{ExprId, Ty};
use crate::link::value::Val;
use crate::link::{Flow, Linker};

impl Linker {
    /// Applies one of `Iterator`'s adaptors. `argument` is its closure, count or second iterator.
    pub(in crate::link) fn adaptor(&mut self, adaptor: Intrinsic, source: Val, argument: Option<Val>) -> Flow<Val> {
        if let (Intrinsic::Generator, Some(methods)) = (adaptor, argument) {
            return self.generator(source, methods).map(Val::Iterator);
        }
        let source = self.iterator(source)?;
        let adapted = match (adaptor, argument) {
            (Intrinsic::WithState, Some(work)) => return self.with_state(source, work),
            (Intrinsic::IsIndexed, _) => {
                let is_indexed = self.as_indexed(source)?.is_some() && !self.has_state(Val::Iterator(source));
                return Ok(Val::Value(self.boolean(is_indexed)));
            }
            (Intrinsic::Fuse, _) => return Ok(Val::Iterator(self.fused(source))),
            (Intrinsic::Rev, _) => return self.reversed(source).map(Val::Iterator),
            (Intrinsic::Cycle, _) => self.cycled(source)?,
            (Intrinsic::Enumerate, _) => self.enumerated(source)?,
            (Intrinsic::Copied, _) => Iter::Adapted(source, Step::Copied),
            (Intrinsic::Chain, Some(other)) => Iter::Chain(source, self.iterator(other)?),
            (Intrinsic::Zip, Some(other)) => self.zipped(source, other)?,
            (Intrinsic::Skip | Intrinsic::Take | Intrinsic::StepBy, Some(count)) => {
                let count = self.value(count)?;
                let count = self.adapt(count, Ty::U32);
                self.by_count(adaptor, source, count)?
            }
            (Intrinsic::Map, Some(function)) => Iter::Adapted(source, Step::Map(function)),
            (Intrinsic::Filter, Some(test)) => Iter::Adapted(source, Step::Filter(test)),
            (Intrinsic::FilterMap, Some(function)) => Iter::Adapted(source, Step::FilterMap(function)),
            (Intrinsic::MapWhile, Some(function)) => Iter::Adapted(source, Step::MapWhile(function)),
            (Intrinsic::FlatMap, Some(function)) => {
                Iter::Adapted(source, Step::FlatMap(FlatMap { function, backwards: false, begun: [None; 2] }))
            }
            (Intrinsic::TakeWhile, Some(test)) => {
                Iter::Adapted(source, Step::TakeWhile(test, self.flag("taking", true)))
            }
            (Intrinsic::SkipWhile, Some(test)) => {
                Iter::Adapted(source, Step::SkipWhile(test, self.flag("skipping", true)))
            }
            _ => return Ok(Val::Iterator(source)),
        };
        Ok(Val::Iterator(self.add_iterator(adapted)))
    }

    /// Only a generator and `map_while` can go on after they have given `None`.
    pub(super) fn fused(&mut self, source: IterId) -> IterId {
        if matches!(self.iter(source), Iter::Fused(..))
            || !self.any_source(source, |it| matches!(it, Iter::Generator(_) | Iter::Adapted(_, Step::MapWhile(_))))
        {
            return source;
        }
        let goes_on = self.flag("unfinished", true);
        self.add_iterator(Iter::Fused(source, goes_on))
    }

    fn cycled(&mut self, source: IterId) -> Flow<Iter> {
        self.check_cloned(Val::Iterator(source))?;
        let once = self.as_indexed(source)?.expect("the library has asked");
        let (any, endless, none) = (self.with_literal(Primitive::Ne, once.count, 0), self.uint(u32::MAX), self.uint(0));
        let (count, period) = (self.choose(any, endless, none), self.at_least_one(once.count));
        let rounds = self.indexed_by(count, Item::Moved(once.item, Primitive::Rem, period));
        Ok(Iter::Indexed(Indexed { extent: Extent::Endless, ..rounds }))
    }

    fn at_least_one(&mut self, count: ExprId) -> ExprId {
        let count = if self.facts(count).low == 0 { self.with_literal(Primitive::Max, count, 1) } else { count };
        self.pin_as("count", count)
    }

    fn enumerated(&mut self, source: IterId) -> Flow<Iter> {
        let zero = self.uint(0);
        let Some(indexed) = self.as_indexed(source)? else {
            return Ok(Iter::Adapted(source, Step::Enumerate(self.tally("index", zero))));
        };
        let position = self.item(Item::Number(zero));
        Ok(Iter::Indexed(Indexed { item: self.item(Item::Pair(position, indexed.item)), ..indexed }))
    }

    fn zipped(&mut self, source: IterId, other: Val) -> Flow<Iter> {
        let other = self.iterator(other)?;
        if let (Some(first), Some(second)) = (self.as_indexed(source)?, self.as_indexed(other)?) {
            let count = self.binary(Primitive::Min, first.count, second.count);
            let extent = match (first.extent, second.extent) {
                (one, other) if one == other => one,
                (one, other) if one.is_cut_off() && other.is_cut_off() => Extent::Open,
                _ if self.may_end_early(first, second.count) || self.may_end_early(second, first.count) => Extent::Open,
                _ => Extent::Counted,
            };
            let pairs = self.indexed_by(count, Item::Pair(first.item, second.item));
            let last =
                if extent == Extent::Whole { self.binary(Primitive::Min, first.last, second.last) } else { pairs.last };
            return Ok(Iter::Indexed(Indexed { extent, last, ..pairs }));
        }
        let other = self.keep_position(other)?;
        Ok(Iter::Adapted(source, Step::Zip(other, self.flag("paired", true))))
    }

    /// Whether it may have been cut off before `count` items.
    fn may_end_early(&self, indexed: Indexed, count: ExprId) -> bool {
        indexed.extent == Extent::Open && self.facts(indexed.count).low < self.facts(count).high
    }

    /// `skip`, `take` and `step_by`.
    fn by_count(&mut self, adaptor: Intrinsic, source: IterId, count: ExprId) -> Flow<Iter> {
        // Rust panics on a step of 0.
        let count = if adaptor == Intrinsic::StepBy { self.at_least_one(count) } else { self.pin_as("count", count) };
        if let (Intrinsic::StepBy, Iter::Numbers(numbers @ Numbers { stride: Stride::Up(1), .. }), Some(step)) =
            (adaptor, self.iter(source), self.known(count))
        {
            return Ok(Iter::Numbers(Numbers { stride: Stride::Up(step), ..numbers }));
        }
        let Some(indexed) = self.as_indexed(source)? else {
            let step = match adaptor {
                Intrinsic::Skip => Step::Skip(self.tally("to_skip", count)),
                Intrinsic::Take => Step::Take(self.tally("to_take", count)),
                _ => {
                    let none = self.uint(0);
                    Step::EveryNth(self.tally("to_skip", none), self.with_literal(Primitive::Sub, count, 1))
                }
            };
            return Ok(Iter::Adapted(source, step));
        };
        Ok(Iter::Indexed(match adaptor {
            Intrinsic::Skip => self.skipping(indexed, count),
            Intrinsic::Take => {
                let taken = self.binary(Primitive::Min, indexed.count, count);
                self.indexed_by(taken, self.iterators.items[indexed.item.0]).open_if(self.may_end_early(indexed, count))
            }
            _ => self.every_nth(indexed, count),
        }))
    }
}
