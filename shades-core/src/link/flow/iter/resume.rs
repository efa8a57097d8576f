//! Iterators that are stopped and taken up again, and `next`.

use super::drive::Consume;
use super::indexed::{Extent, Indexed};
use super::{Begun, Cursor, FlatMap, Iter, IterId, Step};
use crate::few::Each;
use crate::graph::{NodeId, Primitive, Scalar};
use crate::ir::{ExprId, Facts, Ty};
use crate::link::flow::{Leave, Sink};
use crate::link::lessons::Lesson;
use crate::link::value::{Place, Through, Val};
use crate::link::{Flow, Linker};

impl Linker {
    /// If `val` is an iterator or a range without an end, as one that keeps its place.
    pub(in crate::link) fn resumable(&mut self, val: Val) -> Flow<Val> {
        match val {
            Val::Range(range) if self.held(range).start.is_none() => Ok(val),
            Val::Range(range) if self.held(range).end.is_none() => {
                let endless = self.endless(self.held(range));
                Ok(Val::Iterator(self.add_iterator(endless)))
            }
            Val::Range(_) | Val::Iterator(_) => {
                let iterator = self.iterator(val)?;
                self.keep_position(iterator).map(Val::Iterator)
            }
            _ => Ok(val),
        }
    }

    pub(super) fn need_two_ends<T>(&mut self) -> Flow<T> {
        self.learn(Lesson::CursorsHaveTwoEnds)
    }

    /// The same items from an iterator that can be taken up again after a loop over some of them.
    ///
    /// The original stays as it is, since another branch may use it.
    pub(super) fn keep_position(&mut self, iterator: IterId) -> Flow<IterId> {
        let two_ends = self.lessons.has(Lesson::CursorsHaveTwoEnds);
        let kept = match self.iter(iterator) {
            Iter::Cursor(_) | Iter::Generator(_) => return Ok(iterator),
            Iter::Adapted(outer, Step::FlatMap(flat @ FlatMap { begun: [None, None], .. })) => {
                let outer = self.keep_position(outer)?;
                let begun = [true, two_ends].each(|is_used| {
                    is_used.then(|| Begun {
                        is_there: self.flag("begun", false),
                        iterator: self.cell(self.state_home(), Ty::TRANSIENT),
                    })
                });
                Iter::Adapted(self.fused(outer), Step::FlatMap(FlatMap { begun, ..flat }))
            }
            Iter::Chain(first, second) => {
                let first = self.keep_position(first)?;
                Iter::Chain(self.fused(first), self.keep_position(second)?)
            }
            Iter::Chosen(choice) => self.for_each_chosen(choice, Self::keep_position)?,
            Iter::Adapted(inner, step) => Iter::Adapted(self.keep_position(inner)?, step),
            Iter::Reversed(inner) => Iter::Reversed(self.keep_position(inner)?),
            Iter::Borrowed(inner) => Iter::Borrowed(self.keep_position(inner)?),
            Iter::Fused(inner, goes_on) => Iter::Fused(self.keep_position(inner)?, goes_on),
            Iter::Numbers(_) | Iter::Indexed(_) => {
                let indexed = self.by_position(iterator).expect("both forms are");
                Iter::Cursor(self.cursor_over(indexed, two_ends))
            }
        };
        Ok(self.add_iterator(kept))
    }

    fn cursor_over(&mut self, Indexed { count, last, item, extent }: Indexed, two_ends: bool) -> Cursor {
        let (inclusive, mut front, mut back) = (two_ends && extent == Extent::Whole, self.uint(0), count);
        if inclusive {
            let is_empty = self.with_literal(Primitive::Eq, count, 0);
            (front, back) = (self.convert(is_empty, Scalar::U32), self.choose(is_empty, front, last));
        }
        let back = if two_ends { Val::Place(self.tally("end", back)) } else { Val::Value(back) };
        Cursor { front: self.tally("position", front), back, inclusive, item: Some(item), extent }
    }

    /// Whether a cursor has an item left. Where Rust has panicked on the way to it, it cannot move, and has none.
    pub(super) fn has_more(&mut self, cursor: Cursor) -> Flow<ExprId> {
        let back = self.value(cursor.back)?;
        let more = self.binary(if cursor.inclusive { Primitive::Le } else { Primitive::Lt }, cursor.front.read, back);
        let guard = self.guard(cursor.front);
        Ok(self.both(guard, more))
    }

    /// The position of a cursor's next item, which [`Self::advance`] then passes.
    pub(super) fn next_position(&mut self, cursor: Cursor, backwards: bool) -> Flow<ExprId> {
        let end = if backwards { self.value(cursor.back)? } else { cursor.front.read };
        let position = self.with_literal(Primitive::Sub, end, u32::from(backwards && !cursor.inclusive));
        Ok(self.temporary("i", position))
    }

    pub(super) fn advance(&mut self, cursor: Cursor, backwards: bool) -> Flow<()> {
        let back = match cursor.back {
            Val::Place(back) => back,
            _ if backwards => return self.need_two_ends(),
            _ => return self.change(cursor.front, Primitive::Add),
        };
        let (end, direction) = if backwards { (back, Primitive::Sub) } else { (cursor.front, Primitive::Add) };
        let is_last = if cursor.inclusive {
            self.binary(Primitive::Eq, cursor.front.read, back.read)
        } else {
            self.boolean(false)
        };
        // The bounds of an inclusive range are unspecified once it is used up, and one more step might wrap around.
        let empty = |linker: &mut Self| {
            [(cursor.front, 1), (back, 0)].into_iter().try_for_each(|(place, bits): (Place, _)| {
                let bound = linker.literal(linker.ty(place.read), bits);
                linker.store(place, bound)
            })
        };
        self.either(is_last, Sink::Drop, empty, |linker| linker.change(end, direction))
    }

    pub(super) fn cursor_item(&mut self, cursor: Cursor, position: ExprId, in_bounds: bool) -> Flow<Val> {
        cursor.item.map_or(Ok(Val::Value(position)), |item| self.item_at(item, position, in_bounds))
    }

    /// Goes on with the inner iterator that has been begun, then the outer one, then that of the other end.
    pub(super) fn resume_flat_map(
        &mut self,
        outer: IterId,
        (flat, own): (FlatMap, Begun),
        wanted: Option<ExprId>,
        consume: Consume,
    ) -> Flow<()> {
        self.repeat(None, |linker, index, header| {
            header.set(wanted);
            linker.unless(own.is_there.read, |linker| {
                let option = linker.next_item(outer, Ty::UNIT)?;
                let begin = &mut |linker: &mut Self, item| {
                    let items = linker.call_with(flat.function, &[item])?;
                    let items = linker.iterator(items)?;
                    linker.put(own.iterator, Val::Iterator(items))
                };
                linker.when_some(option, begin, |linker| {
                    let Some(other) = flat.begun[1] else { return linker.jump(Leave::Loop(index)) };
                    linker.unless(other.is_there.read, |linker| linker.jump(Leave::Loop(index)))?;
                    linker.set(other.is_there, false)?;
                    linker.put(own.iterator, Val::Cell(other.iterator))
                })?;
                linker.set(own.is_there, true)
            })?;
            let items = linker.refer(Through::Mutable, Val::Cell(own.iterator));
            linker.drive_inner(items, flat, wanted, consume)?;
            linker.clear_if_exhausted(own.is_there, wanted)
        })
    }

    /// Follows a loop, which has ended for want of items unless no more were `wanted`.
    pub(super) fn clear_if_exhausted(&mut self, flag: Place, wanted: Option<ExprId>) -> Flow<()> {
        let Some(wanted) = wanted else { return self.set(flag, false) };
        let is_stopped = self.unary(Primitive::Not, wanted);
        self.store(flag, is_stopped)
    }

    /// `Iterator::next`. `output` is its type, if that is known, for when there can be no item at all.
    pub(in crate::link) fn next_item(&mut self, iterator: IterId, output: Ty) -> Flow<Val> {
        self.take_item(iterator, false).map(|next| self.or_none(next, output))
    }

    /// `next`, unless no path gives it a payload, and so a type.
    pub(in crate::link) fn or_none(&mut self, next: Option<Val>, output: Ty) -> Val {
        let has_type = next.is_some_and(|next| {
            let payload = self.member_of(next, 1);
            !self.is_absent(payload)
        });
        let ty = if self.is_option(output) { output } else { self.module.types.option(Ty::TRANSIENT) };
        next.filter(|_| has_type).unwrap_or_else(|| self.zero_val(ty))
    }

    fn take_item(&mut self, iterator: IterId, backwards: bool) -> Flow<Option<Val>> {
        match self.iter(iterator) {
            Iter::Borrowed(inner) => self.take_item(inner, backwards),
            Iter::Reversed(inner) => self.take_item(inner, !backwards),
            Iter::Numbers(_) | Iter::Indexed(_) if !backwards => {
                self.keep_position(iterator).and_then(|cursor| self.take_item(cursor, backwards))
            }
            Iter::Generator(generator) => {
                let next = self.generate_item(generator, backwards)?;
                Ok(Some(self.pin_parts(next)))
            }
            // Without a branch, so that the item needs no variable.
            Iter::Cursor(cursor) if cursor.item.is_none_or(|item| self.is_plain(item)) => {
                let (position, any) = (self.next_position(cursor, backwards)?, self.has_more(cursor)?);
                let any = self.temporary("any", any);
                self.when(any, |linker| linker.advance(cursor, backwards))?;
                let item = self.cursor_item(cursor, position, false)?;
                self.maybe(any, item).map(Some)
            }
            _ => {
                let iterator = if backwards { self.reversed(iterator)? } else { iterator };
                self.first_item(iterator)
            }
        }
    }

    /// A loop that ends at the first item.
    fn first_item(&mut self, iterator: IterId) -> Flow<Option<Val>> {
        let (start, mut result) = (self.open.len(), None);
        let (home, mut payload) = (self.join_home(NodeId::MAX), None);
        self.for_each(iterator, &mut |linker, item, whole| {
            // What is not a value goes into a cell, and the variable only tells whether there was an item.
            let is_slice = [home.holder, home.holder.inside()].into_iter().any(|it| linker.lessons.holds_slices(it));
            let value = linker.as_value(item).filter(|_| payload.is_none() && !is_slice);
            if value.is_none() {
                let cell = *payload.get_or_insert_with(|| linker.cell(home, Ty::TRANSIENT));
                linker.put(cell, item)?;
            }
            let found = linker.boolean(true);
            let some = linker.maybe(found, Val::Value(value.unwrap_or(linker.unit())))?;
            let some = linker.value(some)?;
            let variable = *result.get_or_insert_with(|| linker.variable("next", linker.ty(some)));
            let place = linker.as_place(variable);
            match linker.ty(place.read) {
                earlier if earlier == linker.ty(some) => linker.store(place, some)?,
                earlier => linker.learn_from(home.holder, linker.member_type(earlier, 1), item)?,
            }
            linker.jump(Leave::Loop(whole))
        })?;
        let Some(variable) = result else { return Ok(None) };
        let none = self.zero(self.module[variable].ty);
        let declaration = self.declaration(variable, Some(none));
        self.open.insert(start, declaration);
        let next = Val::Value(self.read(variable, Facts::UNKNOWN));
        let Some(cell) = payload else { return Ok(Some(next)) };
        let (found, item) = (self.is_variant(next, 1)?, self.copy_of_cell(cell)?);
        self.maybe(found, item).map(Some)
    }
}
