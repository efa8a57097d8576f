//! Iterators whose every item follows from its position: ranges, arrays, and most adaptors of them.

use super::{Iter, IterId, Step};
use crate::graph::{Primitive, Scalar};
use crate::ir::{ExprId, Ty};
use crate::link::build::Time;
use crate::link::flow::loops::Count;
use crate::link::rust::Access;
use crate::link::value::{Through, Val};
use crate::link::{Flow, Linker};

/// `start..end`, in the forms that may become a plain `for` loop.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub start: ExprId,
    pub end: ExprId,
    pub inclusive: bool,
    pub stride: Stride,
    /// Whether Rust's range has no end, and `end` is the greatest number.
    pub is_open: bool,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Stride {
    Up(u32),
    Down,
}

/// All its expressions are pinned.
#[derive(Clone, Copy)]
pub(super) struct Indexed {
    /// Saturates: only a whole inclusive range has more items than a `u32` can count.
    pub count: ExprId,
    /// The last position, which is exact even then. Meaningless without items.
    pub last: ExprId,
    pub item: ItemId,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Extent {
    Counted,
    /// The count may have saturated.
    Whole,
    /// A cycle, unless the count is zero.
    Endless,
    /// The count follows from where a cycle, or a range without an end, was cut off.
    Open,
}

impl Extent {
    pub fn is_cut_off(self) -> bool {
        matches!(self, Self::Endless | Self::Open)
    }
}

impl Indexed {
    pub fn open_if(self, is_open: bool) -> Self {
        if is_open { Self { extent: Extent::Open, ..self } } else { self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ItemId(pub usize);

/// How to get from a position to an item.
#[derive(Clone, Copy)]
pub(super) enum Item {
    /// This number plus the position.
    Number(ExprId),
    Element(Val, Through, Option<Snapshot>),
    /// The same at every position.
    Constant(Val),
    /// The inner item at `position op operand`.
    Moved(ItemId, Primitive, ExprId),
    /// The inner item at `last - position`.
    Mirrored(ItemId, ExprId),
    Pair(ItemId, ItemId),
    /// Through a closure without effects, which may therefore be skipped.
    Mapped(ItemId, Val),
    Copied(ItemId),
}

/// A copy of a mutable array, made for an iterator. It is undone if the loop turns out not to write the array.
#[derive(Clone, Copy)]
pub(super) struct Snapshot {
    copy: ExprId,
    original: ExprId,
    time: Time,
    /// A loop in a deeper block may be one of several branches that use the iterator.
    depth: u16,
}

impl Linker {
    pub(super) fn item(&mut self, item: Item) -> ItemId {
        self.iterators.items.push(item);
        ItemId(self.iterators.items.len() - 1)
    }

    pub(super) fn indexed_by(&mut self, count: ExprId, item: Item) -> Indexed {
        let count = self.pin_as("count", count);
        let last = self.with_literal(Primitive::Sub, count, 1);
        Indexed { count, last, item: self.item(item), extent: Extent::Counted }
    }

    /// The elements of an array or slice.
    pub(super) fn elements(&mut self, sequence: Val, through: Through) -> Flow<Iter> {
        if let Val::Aggregate(elements) = sequence
            && (through == Through::Mutable || self.lends_val(sequence))
        {
            let elements = self.members(elements).to_vec();
            return Ok(self.one_by_one(&elements, through));
        }
        let is_moved_part = through == Through::Nothing && matches!(sequence, Val::Slice(_));
        let sequence = if is_moved_part { self.owned(sequence)? } else { sequence };
        let (base, start, len) = self.as_slice(sequence)?;
        let base = if through == Through::Mutable { base } else { self.for_reading(base)? };
        let (mut base, mut snapshot) = (self.pin_val(base), None);
        if let Val::Place(place) = base
            && through != Through::Mutable
            && (through == Through::Nothing || !self.is_global(place.read))
            && !self.module.types.is_transient(self.ty(place.read))
            && self.facts(place.read).reads != 0
        {
            let value = self.load(place);
            let copy = self.temporary("elements", value);
            // A fork has no one original that could take the place of its copy.
            snapshot = self.fork(place).is_none().then_some(Snapshot {
                copy,
                original: place.read,
                time: self.operands.writes.now,
                depth: self.scope.depth,
            });
            base = Val::Value(copy);
        }
        let element = self.item(Item::Element(base, through, snapshot));
        Ok(Iter::Indexed(self.indexed_by(len, Item::Moved(element, Primitive::Add, start))))
    }

    /// A `&mut` cannot be chosen by a position, so each gets a loop of its own.
    fn one_by_one(&mut self, elements: &[Val], through: Through) -> Iter {
        if elements.len() < 2 {
            let item = self.refer(through, elements.first().copied().unwrap_or(Val::Value(self.unit())));
            return self.repeated(item, elements.len() as u32);
        }
        let [first, second] = <[_; 2]>::from(elements.split_at(elements.len() / 2)).map(|half| {
            let half = self.one_by_one(half, through);
            self.add_iterator(half)
        });
        Iter::Chain(first, second)
    }

    /// Called after the only loop over `item`.
    pub(super) fn undo_snapshots(&mut self, item: ItemId) {
        match self.iterators.items[item.0] {
            Item::Element(_, _, Some(Snapshot { copy, original, time, depth }))
                if depth == self.scope.depth
                    && !self.operands.writes.any_since(time, self.facts(original).reads)
                    && !self.has_outdated_cells() =>
            {
                self.module[copy] = self.module[original];
            }
            Item::Pair(first, second) => [first, second].into_iter().for_each(|inner| self.undo_snapshots(inner)),
            Item::Moved(inner, ..) | Item::Mirrored(inner, _) | Item::Mapped(inner, _) | Item::Copied(inner) => {
                self.undo_snapshots(inner)
            }
            _ => {}
        }
    }

    /// Whether getting an item runs none of the user's code, so that a position past the end is harmless.
    pub(super) fn is_plain(&self, item: ItemId) -> bool {
        match self.iterators.items[item.0] {
            Item::Mapped(..) => false,
            Item::Pair(first, second) => self.is_plain(first) && self.is_plain(second),
            Item::Moved(inner, ..) | Item::Mirrored(inner, _) | Item::Copied(inner) => self.is_plain(inner),
            _ => true,
        }
    }

    /// Whether an item may hold a `&mut`, through which any closure can have effects.
    pub(super) fn lends(&self, item: ItemId) -> bool {
        match self.iterators.items[item.0] {
            Item::Element(base, through, _) => {
                through == Through::Mutable || (through == Through::Nothing && self.may_lend(base))
            }
            Item::Constant(val) => self.may_lend(val),
            Item::Pair(first, second) => self.lends(first) || self.lends(second),
            Item::Moved(inner, ..) | Item::Mirrored(inner, _) | Item::Mapped(inner, _) => self.lends(inner),
            Item::Number(_) | Item::Copied(_) => false,
        }
    }

    fn may_lend(&self, val: Val) -> bool {
        match val {
            Val::Aggregate(aggregate) => self.members(aggregate).iter().any(|&member| self.may_lend(member)),
            _ => matches!(val, Val::Mutable(_) | Val::Iterator(_) | Val::Closure(_) | Val::Choice(_) | Val::Cell(_)),
        }
    }

    pub(in crate::link) fn lends_val(&self, val: Val) -> bool {
        match val {
            Val::Aggregate(aggregate) => self.members(aggregate).iter().any(|&member| self.lends_val(member)),
            _ => matches!(val, Val::Mutable(_)),
        }
    }

    /// `in_bounds` promises that `position` is less than the count.
    pub(super) fn item_at(&mut self, item: ItemId, position: ExprId, in_bounds: bool) -> Flow<Val> {
        Ok(match self.iterators.items[item.0] {
            Item::Number(start) => {
                let offset = self.convert(position, self.ty(start).scalar());
                Val::Value(self.binary(Primitive::Add, start, offset))
            }
            Item::Element(base, through, _) => {
                let access = if through == Through::Mutable { Access::Write } else { Access::Read };
                let element = if in_bounds {
                    self.unchecked_element(base, position, access)?
                } else {
                    self.checked_element(base, position, access)?
                };
                self.refer(through, element)
            }
            Item::Constant(val) => val,
            Item::Moved(inner, op, operand) => {
                let position = self.binary(op, position, operand);
                self.item_at(inner, position, in_bounds)?
            }
            Item::Mirrored(inner, last) => {
                let position = self.binary(Primitive::Sub, last, position);
                self.item_at(inner, position, in_bounds)?
            }
            Item::Pair(first, second) => {
                let position = self.pin(position);
                let pair = [self.item_at(first, position, in_bounds)?, self.item_at(second, position, in_bounds)?];
                self.tuple_of(&pair)?
            }
            Item::Mapped(inner, function) => {
                let item = self.item_at(inner, position, in_bounds)?;
                if self.is_missing(item) { self.zero_val(Ty::TRANSIENT) } else { self.call_with(function, &[item])? }
            }
            Item::Copied(inner) => {
                let item = self.item_at(inner, position, in_bounds)?;
                self.copied_item(item)?
            }
        })
    }

    /// A source that has no state, by position.
    pub(super) fn by_position(&mut self, iterator: IterId) -> Option<Indexed> {
        match self.iter(iterator) {
            Iter::Indexed(indexed) => Some(indexed),
            Iter::Numbers(numbers) => Some(self.index_numbers(numbers)),
            _ => None,
        }
    }

    /// The iterator by position, if nothing shows which of its items are made, or in which order.
    pub(super) fn as_indexed(&mut self, iterator: IterId) -> Flow<Option<Indexed>> {
        let (inner, function) = match self.iter(iterator) {
            Iter::Borrowed(inner) => return self.as_indexed(inner),
            Iter::Adapted(inner, Step::Copied) => (inner, None),
            Iter::Adapted(inner, Step::Map(function)) if self.only_reads_captures(function) => (inner, Some(function)),
            _ => return Ok(self.by_position(iterator)),
        };
        let Some(indexed) = self.nested(|linker| linker.as_indexed(inner))? else { return Ok(None) };
        let item =
            self.item(function.map_or(Item::Copied(indexed.item), |function| Item::Mapped(indexed.item, function)));
        let has_effects = function.is_some() && (self.lends(indexed.item) || self.acts_outside(item)?);
        Ok((!has_effects).then_some(Indexed { item, ..indexed }))
    }

    /// Whether making an item can discard, or write to a resource. It is linked to find out, and the code dropped.
    fn acts_outside(&mut self, item: ItemId) -> Flow<bool> {
        let outer = core::mem::take(&mut self.effects);
        let tried = self.block_of(|linker| {
            let position = linker.mutable("i", Ty::U32, None);
            linker.item_at(item, position.read, true).map(drop)
        });
        tried.map(|_| core::mem::replace(&mut self.effects, outer).writes != 0)
    }

    pub(super) fn index_numbers(&mut self, Numbers { start, end, inclusive, stride, is_open }: Numbers) -> Indexed {
        let any = self.binary(if inclusive { Primitive::Le } else { Primitive::Lt }, start, end);
        let (from, to) = (self.convert(start, Scalar::U32), self.convert(end, Scalar::U32));
        let distance = self.binary(Primitive::Sub, to, from);
        let indexed = if inclusive {
            self.up_to(distance, any, Item::Number(start))
        } else {
            let none = self.uint(0);
            let starts_at_zero = self.ty(start) == Ty::U32 && self.known(start) == Some(0);
            let count = if starts_at_zero { distance } else { self.choose(any, distance, none) };
            self.indexed_by(count, Item::Number(start)).open_if(is_open)
        };
        match stride {
            Stride::Up(1) => indexed,
            Stride::Up(step) => {
                let step = self.uint(step);
                self.every_nth(indexed, step)
            }
            Stride::Down => self.mirrored(indexed),
        }
    }

    pub(super) fn mirrored(&mut self, indexed: Indexed) -> Indexed {
        Indexed { item: self.item(Item::Mirrored(indexed.item, indexed.last)), ..indexed }
    }

    /// The items up to position `last`, if there are `any`.
    fn up_to(&mut self, last: ExprId, any: ExprId, item: Item) -> Indexed {
        let may_overflow = self.facts(last).high == u32::MAX;
        let countable = if may_overflow { self.with_literal(Primitive::Min, last, u32::MAX - 1) } else { last };
        let (count, none) = (self.with_literal(Primitive::Add, countable, 1), self.uint(0));
        let count = self.choose(any, count, none);
        Indexed {
            last,
            extent: if may_overflow { Extent::Whole } else { Extent::Counted },
            ..self.indexed_by(count, item)
        }
    }

    /// `skipped` is pinned.
    pub(super) fn skipping(&mut self, indexed: Indexed, skipped: ExprId) -> Indexed {
        if indexed.extent == Extent::Endless {
            return Indexed { item: self.further_in_cycle(indexed.item, skipped), ..indexed };
        }
        let item = Item::Moved(indexed.item, Primitive::Add, skipped);
        if self.facts(indexed.count).high < u32::MAX {
            let dropped = self.binary(Primitive::Min, indexed.count, skipped);
            let left = self.binary(Primitive::Sub, indexed.count, dropped);
            return self.indexed_by(left, item).open_if(indexed.extent.is_cut_off());
        }
        // The count may have saturated.
        let had_any = self.with_literal(Primitive::Ne, indexed.count, 0);
        let reaches = self.binary(Primitive::Le, skipped, indexed.last);
        let (any, last) =
            (self.binary(Primitive::And, had_any, reaches), self.binary(Primitive::Sub, indexed.last, skipped));
        self.up_to(last, any, item).open_if(indexed.extent.is_cut_off())
    }

    /// Leaves out whole rounds, so that no position wraps around.
    fn further_in_cycle(&mut self, item: ItemId, skipped: ExprId) -> ItemId {
        let further = match self.iterators.items[item.0] {
            Item::Moved(_, Primitive::Rem, period) if self.facts(skipped).high > i32::MAX as u32 => {
                let rest = self.binary(Primitive::Rem, skipped, period);
                Item::Moved(item, Primitive::Add, self.pin_as("count", rest))
            }
            Item::Moved(inner, Primitive::Add, by) => {
                Item::Moved(self.further_in_cycle(inner, skipped), Primitive::Add, by)
            }
            Item::Pair(index, inner) => {
                Item::Pair(self.further_in_cycle(index, skipped), self.further_in_cycle(inner, skipped))
            }
            Item::Mapped(inner, function) => Item::Mapped(self.further_in_cycle(inner, skipped), function),
            Item::Copied(inner) => Item::Copied(self.further_in_cycle(inner, skipped)),
            _ => Item::Moved(item, Primitive::Add, skipped),
        };
        self.item(further)
    }

    /// `step` is pinned and not zero.
    pub(super) fn every_nth(&mut self, indexed: Indexed, step: ExprId) -> Indexed {
        let last = self.binary(Primitive::Div, indexed.last, step);
        let any = self.with_literal(Primitive::Ne, indexed.count, 0);
        self.up_to(last, any, Item::Moved(indexed.item, Primitive::Mul, step)).open_if(indexed.extent.is_cut_off())
    }

    /// The loop that a person would write, if its counter provably cannot wrap around.
    pub(super) fn plain_count(&mut self, Numbers { start, end, inclusive, stride, .. }: Numbers) -> Option<Count> {
        let signed = self.ty(start) == Ty::I32;
        let (least, greatest) =
            if signed { (i64::from(i32::MIN), i64::from(i32::MAX)) } else { (0, i64::from(u32::MAX)) };
        // Bounds on the bits are bounds on the value unless they span the change of sign.
        let values = |facts: crate::ir::Facts| match signed {
            true if facts.is_natural() || facts.low > i32::MAX as u32 => {
                (i64::from(facts.low as i32), i64::from(facts.high as i32))
            }
            true => (least, greatest),
            false => (i64::from(facts.low), i64::from(facts.high)),
        };
        let ((lowest, _), (lowest_end, highest_end)) = (values(self.facts(start)), values(self.facts(end)));
        let highest = highest_end - i64::from(!inclusive);
        let range = if 0 <= lowest && lowest <= highest { (lowest as u32, highest as u32) } else { (0, u32::MAX) };
        match stride {
            Stride::Up(step) if highest + i64::from(step) <= greatest && i64::from(step) <= greatest => Some(Count {
                first: start,
                test: if inclusive { Primitive::Le } else { Primitive::Lt },
                bound: end,
                step,
                range,
            }),
            Stride::Down if lowest > least && (inclusive || lowest_end > least) => {
                let first = if inclusive { end } else { self.with_literal(Primitive::Sub, end, 1) };
                Some(Count { first, test: Primitive::Ge, bound: start, step: 1, range })
            }
            _ => None,
        }
    }
}
