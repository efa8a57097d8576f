//! Runs an iterator: one loop over its source, with each adaptor's work inside.

use super::adaptor::{Iter, IterId, Step};
use super::exit::Leave;
use super::source::Indexed;
use crate::graph::{NodeId, Primitive};
use crate::ir::{ExprId, Ty};
use crate::link::value::{Place, Through, Val};
use crate::link::{Flow, Linker};

/// Links the code for one item.
type Consume<'a> = &'a mut dyn FnMut(&mut Linker, Val) -> Flow<()>;

impl Linker {
    /// `body` is also given the loop that ends the whole iteration. The innermost loop goes on to the next item.
    pub(super) fn for_each(
        &mut self,
        iterator: IterId,
        body: &mut dyn FnMut(&mut Self, Val, usize) -> Flow<()>,
    ) -> Flow<()> {
        let whole = self.exits.loops.len();
        let consume = &mut |linker: &mut Self, item| body(linker, item, whole);
        if self.has_chain(iterator) {
            self.once(|linker, _| linker.drive(iterator, None, consume))
        } else {
            self.drive(iterator, None, consume)
        }
    }

    fn has_chain(&self, iterator: IterId) -> bool {
        match self.iterators[iterator] {
            Iter::Chain(..) => true,
            Iter::Adapted(inner, _) => self.has_chain(inner),
            _ => false,
        }
    }

    /// `wanted` tells, before each item is made, whether later adaptors still want one.
    fn drive(&mut self, iterator: IterId, wanted: Option<ExprId>, consume: Consume) -> Flow<()> {
        if let Iter::Numbers(numbers) = self.iterators[iterator]
            && let Some(count) = self.plain_count(numbers)
        {
            return self.counted_loop(count, wanted, |linker, number| consume(linker, Val::Value(number)));
        }
        match self.iterators[iterator] {
            Iter::Numbers(_) | Iter::Indexed(_) => {
                let Indexed { count, item, .. } = self.as_indexed(iterator).expect("both forms are indexed");
                self.for_indices(count, wanted, |linker, position| {
                    let item = linker.item_at(item, position, true)?;
                    consume(linker, item)
                })?;
                self.undo_snapshots(item);
                Ok(())
            }
            Iter::Cursor(Indexed { count, item, .. }, cursor) => self.repeat(None, |linker, _, header| {
                let more = linker.binary(Primitive::Lt, cursor.read, count);
                header.set(Some(linker.both(wanted, more)));
                let position = linker.temporary("i", cursor.read);
                linker.change(cursor, Primitive::Add)?;
                let item = linker.item_at(item, position, true)?;
                consume(linker, item)
            }),
            Iter::Chain(first, second) => {
                self.drive(first, wanted, consume)?;
                self.drive(second, wanted, consume)
            }
            Iter::Adapted(inner, step) => {
                let own = match step {
                    Step::Take(left) => Some(self.with_literal(Primitive::Ne, left.read, 0)),
                    Step::TakeWhile(_, goes_on) | Step::Zip(_, goes_on) => Some(goes_on.read),
                    _ => None,
                };
                let wanted = own.map(|own| self.both(wanted, own)).or(wanted);
                self.nested(|linker| {
                    linker.drive(inner, wanted, &mut |linker, item| linker.step(step, item, wanted, consume))
                })
            }
        }
    }

    fn both(&mut self, first: Option<ExprId>, second: ExprId) -> ExprId {
        first.map_or(second, |first| self.binary(Primitive::And, first, second))
    }

    /// Adds or subtracts 1.
    fn change(&mut self, counter: Place, direction: Primitive) -> Flow<()> {
        let changed = self.with_literal(direction, counter.read, 1);
        self.store(counter, changed)
    }

    fn step(&mut self, step: Step, item: Val, wanted: Option<ExprId>, consume: Consume) -> Flow<()> {
        // An adaptor's state changes before the item is used, and closures may write what it reads.
        let item = if matches!(step, Step::Map(_) | Step::Copied) { item } else { self.snapshot(item)? };
        let sink = super::Sink::Drop;
        match step {
            Step::Map(function) => {
                let mapped = self.call_with(function, &[item])?;
                consume(self, mapped)
            }
            Step::Copied => {
                let value = self.value(item)?;
                consume(self, Val::Value(value))
            }
            Step::Filter(test) => {
                let passes = self.passes(test, item)?;
                self.when(passes, |linker| consume(linker, item))
            }
            Step::FilterMap(function) => {
                let option = self.call_with(function, &[item])?;
                self.when_some(option, consume, |_| Ok(()))
            }
            Step::FlatMap(function) => {
                let items = self.call_with(function, &[item])?;
                let items = self.iterator(items)?;
                self.drive(items, wanted, consume)
            }
            Step::Enumerate(counter) => {
                let index = self.temporary("i", counter.read);
                self.change(counter, Primitive::Add)?;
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
                    sink,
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
                self.when_some(second, pair, |linker| {
                    let ended = linker.boolean(false);
                    linker.store(goes_on, ended)
                })
            }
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

    fn when_some(&mut self, option: Val, then: Consume, otherwise: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        let option = self.snapshot(option)?;
        let (is_some, payload) = (self.is_variant(option, 1)?, self.member_of(option, 1));
        self.either(is_some, super::Sink::Drop, |linker| then(linker, payload), otherwise)
    }

    /// `Iterator::next`. `output` is its type, if that is known, for when there can be no item at all.
    pub(in crate::link) fn next_item(&mut self, iterator: IterId, output: Ty) -> Flow<Val> {
        if self.as_indexed(iterator).is_some() {
            self.keep_position(iterator)?;
        }
        if let Iter::Cursor(Indexed { count, item, .. }, cursor) = self.iterators[iterator]
            && self.is_plain(item)
        {
            // Without a branch, so that the item can be a `&mut`.
            let position = self.temporary("i", cursor.read);
            let any = self.binary(Primitive::Lt, position, count);
            self.when(any, |linker| linker.change(cursor, Primitive::Add))?;
            let item = self.item_at(item, position, false)?;
            return self.maybe(any, item);
        }
        let (start, mut result) = (self.open.len(), None);
        let (home, mut payload) = (self.join_home(NodeId::MAX), None);
        self.for_each(iterator, &mut |linker, item, whole| {
            // A slice goes into a cell, and the variable only tells whether there was one.
            let value = linker.as_value(item);
            if value.is_none() {
                let cell = *payload.get_or_insert_with(|| linker.cell(home, Ty::TRANSIENT));
                linker.put(cell, item)?;
            }
            let found = linker.boolean(true);
            let some = linker.maybe(found, Val::Value(value.unwrap_or(linker.unit())))?;
            let some = linker.value(some)?;
            let variable = *result.get_or_insert_with(|| linker.variable("next", linker.ty(some)));
            let place = linker.as_place(variable);
            linker.store(place, some)?;
            linker.jump(Leave::Loop(whole))
        })?;
        let Some(variable) = result else {
            let ty = if self.is_option(output) { output } else { self.module.types.option(Ty::UNIT) };
            return Ok(self.zero_val(ty));
        };
        let none = self.zero(self.module[variable].ty);
        let declaration = self.declaration(variable, Some(none));
        self.open.insert(start, declaration);
        let next = Val::Value(self.read(variable, crate::ir::Facts::UNKNOWN));
        let Some(cell) = payload else { return Ok(next) };
        let (found, item) = (self.is_variant(next, 1)?, self.copy_of_cell(cell)?);
        self.maybe(found, item)
    }
}
