//! Runs an iterator: one loop over its source, with each adaptor's work inside.

use super::indexed::Indexed;
use super::{Cursor, FlatMap, Generator, Iter, IterId, Step};
use crate::graph::Primitive;
use crate::ir::{ExprId, Ty};
use crate::link::flow::{Leave, Sink};
use crate::link::value::{Place, Through, Val};
use crate::link::{Flow, Linker};

/// Links the code for one item.
pub(super) type Consume<'a> = &'a mut dyn FnMut(&mut Linker, Val) -> Flow<()>;

impl Linker {
    /// `body` is also given the loop that ends the whole iteration. The innermost loop goes on to the next item.
    pub(in crate::link::flow) fn for_each(
        &mut self,
        iterator: IterId,
        body: &mut dyn FnMut(&mut Self, Val, usize) -> Flow<()>,
    ) -> Flow<()> {
        let whole = self.loop_depth();
        let consume = &mut |linker: &mut Self, item| body(linker, item, whole);
        let goes_on_after_loop =
            self.any_source(iterator, |source| matches!(source, Iter::Chain(..) | Iter::Fused(..)));
        self.until_settled(|linker| {
            if goes_on_after_loop {
                linker.once(|linker, _| linker.drive(iterator, None, consume))
            } else {
                linker.drive(iterator, None, consume)
            }
        })
    }

    /// `wanted` tells, before each item is made, whether later adaptors still want one.
    fn drive(&mut self, iterator: IterId, wanted: Option<ExprId>, consume: Consume) -> Flow<()> {
        if let Iter::Numbers(numbers) = self.iter(iterator)
            && let Some(count) = self.plain_count(numbers)
        {
            return self.counted_loop(count, wanted, |linker, number| consume(linker, Val::Value(number)));
        }
        self.nested(|linker| match linker.iter(iterator) {
            Iter::Numbers(_) | Iter::Indexed(_) => {
                let Indexed { count, item, .. } = linker.by_position(iterator).expect("both forms are");
                linker.for_indices(count, wanted, |linker, position| {
                    let item = linker.item_at(item, position, true)?;
                    linker.unless_missing(item, consume)
                })?;
                linker.undo_snapshots(item);
                Ok(())
            }
            Iter::Cursor(cursor) => linker.drive_cursor(cursor, false, wanted, consume),
            Iter::Generator(generator) => linker.drive_generator(generator, false, wanted, consume),
            Iter::Reversed(inner) => match linker.iter(inner) {
                Iter::Cursor(cursor) => linker.drive_cursor(cursor, true, wanted, consume),
                Iter::Generator(generator) => linker.drive_generator(generator, true, wanted, consume),
                _ => linker.back_of(inner).and_then(|back| linker.drive(back, wanted, consume)),
            },
            Iter::Borrowed(inner) => linker.drive(inner, wanted, consume),
            Iter::Chain(first, second) => {
                linker.drive(first, wanted, consume)?;
                linker.drive(second, wanted, consume)
            }
            Iter::Fused(inner, goes_on) => linker.when(goes_on.read, |linker| {
                linker.drive(inner, wanted, consume)?;
                linker.clear_if_exhausted(goes_on, wanted)
            }),
            Iter::Chosen(choice) => linker.for_alternatives(choice, &mut |linker, alternative| {
                linker.iterator(alternative).and_then(|alternative| linker.drive(alternative, wanted, consume))
            }),
            Iter::Adapted(outer, Step::FlatMap(flat @ FlatMap { begun: [Some(own), _], .. })) => {
                linker.resume_flat_map(outer, (flat, own), wanted, consume)
            }
            Iter::Adapted(inner, Step::MapWhile(function)) => {
                let goes_on = linker.flag("taking", true);
                let wanted = Some(linker.both(wanted, goes_on.read));
                linker.drive(inner, wanted, &mut |linker, item| {
                    let option = linker.call_with(function, &[item])?;
                    linker.nested(|linker| linker.when_some(option, consume, |linker| linker.set(goes_on, false)))
                })
            }
            Iter::Adapted(inner, step) => {
                let own = match step {
                    Step::Take(left) => Some(linker.with_literal(Primitive::Ne, left.read, 0)),
                    Step::TakeWhile(_, goes_on) | Step::Zip(_, goes_on) => Some(goes_on.read),
                    _ => None,
                };
                let wanted = own.map(|own| linker.both(wanted, own)).or(wanted);
                linker.drive(inner, wanted, &mut |linker, item| {
                    linker.nested(|linker| linker.step(step, item, wanted, consume))
                })
            }
        })
    }

    fn drive_cursor(&mut self, cursor: Cursor, backwards: bool, wanted: Option<ExprId>, consume: Consume) -> Flow<()> {
        self.repeat(None, |linker, _, header| {
            let more = linker.has_more(cursor)?;
            header.set(Some(linker.both(wanted, more)));
            let position = linker.next_position(cursor, backwards)?;
            linker.advance(cursor, backwards)?;
            let item = linker.cursor_item(cursor, position, true)?;
            linker.unless_missing(item, consume)
        })
    }

    /// The item of `empty`, and of the iterator in a variant that is not the current one, has no type to link code for.
    fn unless_missing(&mut self, item: Val, consume: Consume) -> Flow<()> {
        if self.is_missing(item) { Ok(()) } else { consume(self, item) }
    }

    fn drive_generator(
        &mut self,
        generator: Generator,
        backwards: bool,
        wanted: Option<ExprId>,
        consume: Consume,
    ) -> Flow<()> {
        self.repeat(None, |linker, index, header| {
            header.set(wanted);
            let option = linker.generate_item(generator, backwards)?;
            let (is_some, item) = linker.unpack(option)?;
            linker.unless(is_some, |linker| linker.jump(Leave::Loop(index)))?;
            consume(linker, item)
        })
    }

    /// Runs one of the iterators that a `flat_map` makes.
    pub(super) fn drive_inner(
        &mut self,
        items: Val,
        flat: FlatMap,
        wanted: Option<ExprId>,
        consume: Consume,
    ) -> Flow<()> {
        let items = self.iterator(items)?;
        let items = if flat.backwards { self.reversed(items)? } else { items };
        self.drive(items, wanted, consume)
    }

    pub(super) fn both(&mut self, first: Option<ExprId>, second: ExprId) -> ExprId {
        first.map_or(second, |first| self.binary(Primitive::And, first, second))
    }

    /// Adds or subtracts 1.
    pub(super) fn change(&mut self, counter: Place, direction: Primitive) -> Flow<()> {
        let changed = self.with_literal(direction, counter.read, 1);
        self.store(counter, changed)
    }

    pub(super) fn set(&mut self, flag: Place, holds: bool) -> Flow<()> {
        let holds = self.boolean(holds);
        self.store(flag, holds)
    }

    fn step(&mut self, step: Step, item: Val, wanted: Option<ExprId>, consume: Consume) -> Flow<()> {
        // An adaptor's state changes before the item is used, and closures may write what it reads.
        let item = if matches!(step, Step::Map(_) | Step::Copied) { item } else { self.snapshot(item)? };
        match step {
            Step::Map(function) => {
                let mapped = self.call_with(function, &[item])?;
                consume(self, mapped)
            }
            Step::Copied => {
                let copy = self.copied_item(item)?;
                consume(self, copy)
            }
            Step::Filter(test) => {
                let passes = self.passes(test, item)?;
                self.when(passes, |linker| consume(linker, item))
            }
            Step::FilterMap(function) => {
                let option = self.call_with(function, &[item])?;
                self.when_some(option, consume, |_| Ok(()))
            }
            Step::MapWhile(_) => unreachable!("it has a loop of its own"),
            Step::FlatMap(flat) => {
                let items = self.call_with(flat.function, &[item])?;
                self.drive_inner(items, flat, wanted, consume)
            }
            Step::Enumerate(counter) | Step::CountDown(counter) => {
                let is_down = matches!(step, Step::CountDown(_));
                let index = self.with_literal(Primitive::Sub, counter.read, is_down.into());
                let index = self.temporary("i", index);
                self.change(counter, if is_down { Primitive::Sub } else { Primitive::Add })?;
                let pair = self.tuple_of(&[Val::Value(index), item])?;
                consume(self, pair)
            }
            Step::Take(left) => {
                self.change(left, Primitive::Sub)?;
                consume(self, item)
            }
            Step::Skip(left) | Step::EveryNth(left, _) => {
                let drops = self.with_literal(Primitive::Ne, left.read, 0);
                self.either(
                    drops,
                    Sink::Drop,
                    |linker| linker.change(left, Primitive::Sub),
                    |linker| {
                        if let Step::EveryNth(_, gap) = step {
                            linker.store(left, gap)?;
                        }
                        consume(linker, item)
                    },
                )
            }
            Step::TakeWhile(test, goes_on) => {
                let passes = self.passes(test, item)?;
                self.store(goes_on, passes)?;
                self.when(goes_on.read, |linker| consume(linker, item))
            }
            Step::SkipWhile(test, drops) => {
                self.when(drops.read, |linker| {
                    linker.passes(test, item).and_then(|passes| linker.store(drops, passes))
                })?;
                self.unless(drops.read, |linker| consume(linker, item))
            }
            Step::Zip(other, goes_on) => {
                let second = self.next_item(other, Ty::UNIT)?;
                let pair = &mut |linker: &mut Self, second| {
                    linker.tuple_of(&[item, second]).and_then(|pair| consume(linker, pair))
                };
                self.when_some(second, pair, |linker| linker.set(goes_on, false))
            }
        }
    }

    /// What `copied` makes of an item. A slice or resource stays behind its reference.
    pub(super) fn copied_item(&mut self, item: Val) -> Flow<Val> {
        let referent = self.peel(item);
        match self.as_value(referent) {
            Some(value) => Ok(Val::Value(value)),
            None if matches!(referent, Val::Aggregate(_) | Val::Closure(_))
                || (matches!(referent, Val::Choice(_)) && self.has_state(referent)) =>
            {
                self.owned(referent)
            }
            None => self.owned(item),
        }
    }

    fn snapshot(&mut self, item: Val) -> Flow<Val> {
        let item = self.owned(item)?;
        Ok(self.pin_parts(item))
    }

    fn passes(&mut self, test: Val, item: Val) -> Flow<ExprId> {
        let reference = self.refer(Through::Shared, item);
        let passes = self.call_with(test, &[reference])?;
        self.value(passes)
    }

    /// Whether an `Option` is `Some`, and its payload.
    fn unpack(&mut self, option: Val) -> Flow<(ExprId, Val)> {
        let option = self.snapshot(option)?;
        let payload = self.member_of(option, 1);
        Ok((self.is_variant(option, 1)?, payload))
    }

    pub(super) fn when_some(
        &mut self,
        option: Val,
        then: Consume,
        otherwise: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let (is_some, payload) = self.unpack(option)?;
        self.either(is_some, Sink::Drop, |linker| then(linker, payload), otherwise)
    }
}
