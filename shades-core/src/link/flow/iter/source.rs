//! Where iterators come from: ranges, arrays, slices, `Option` and closures.

use super::indexed::{Extent, Item, Numbers, Stride};
use super::own::UNSEEN_IMPL;
use super::{Cursor, Iter, IterId};
use crate::ir::Ty;
use crate::link::value::{Place, Range, Through, Val};
use crate::link::{Flow, Linker};

impl Linker {
    /// `IntoIterator::into_iter`
    pub(in crate::link) fn iterator(&mut self, val: Val) -> Flow<IterId> {
        let (inner, through) = self.opened(val);
        let iterator = match inner {
            Val::Iterator(id) => match self.iter(id) {
                Iter::Numbers(_) | Iter::Indexed(_) | Iter::Borrowed(_) => return Ok(id),
                _ if through == Through::Mutable => Iter::Borrowed(id),
                _ => return Ok(id),
            },
            Val::Range(range) => self.numbers(self.held(range)),
            Val::Cell(cell) => {
                let content = if through == Through::Nothing { self.copy_of_cell(cell)? } else { self.content(cell) };
                let content = self.refer(through, content);
                return self.iterator(content);
            }
            Val::Choice(choice) if self.alternatives(choice).iter().any(|it| matches!(it, Val::Cell(_))) => {
                let alternatives = self.alternatives(choice).to_vec();
                let content = |it| if let Val::Cell(cell) = it { self.content(cell) } else { it };
                let contents: Vec<_> = alternatives.into_iter().map(content).collect();
                let chosen = self.choice(self.held(choice).selector, &contents);
                let chosen = self.refer(through, chosen);
                return self.iterator(chosen);
            }
            _ if self.is_absent(inner) => self.repeated(inner, 0),
            _ if self.module.types.impls(self.type_of(inner)).are_own() => {
                return self.unnamed_iterator(inner, through);
            }
            _ if self.module.types.members(self.type_of(inner)).is_empty() => self.elements(inner, through)?,
            _ => return self.record_iterator(inner, through),
        };
        Ok(self.add_iterator(iterator))
    }

    /// A range without an end, whose start is a variable.
    pub(super) fn endless(&mut self, range: Range) -> Iter {
        let Iter::Numbers(Numbers { start, end, .. }) = self.numbers(range) else {
            unreachable!("a range gives numbers")
        };
        let front = self.mutable("start", self.ty(start), Some(start));
        Iter::Cursor(Cursor { front, back: Val::Value(end), inclusive: false, item: None, extent: Extent::Open })
    }

    /// That variable, if `val` is such a range.
    pub(in crate::link) fn endless_start(&mut self, val: Val) -> Option<Place> {
        match if let Val::Cell(cell) = val { self.content(cell) } else { val } {
            Val::Iterator(id) if let Iter::Cursor(Cursor { front, item: None, .. }) = self.iter(id) => Some(front),
            other => {
                let choice = self.as_choice(other)?;
                let each = self.alternatives(choice).to_vec().into_iter().map(|range| self.endless_start(range));
                let starts: Vec<_> = each.collect::<Option<_>>()?;
                Some(self.among(self.held(choice).selector, 0, &starts, &Self::forked_place))
            }
        }
    }

    fn numbers(&mut self, Range { start, end, inclusive }: Range) -> Iter {
        let start = start.expect("rustc has seen an iterator");
        let greatest = if self.ty(start) == Ty::I32 { i32::MAX as u32 } else { u32::MAX };
        let bound = end.unwrap_or_else(|| self.literal(self.ty(start), greatest));
        Iter::Numbers(Numbers {
            start,
            end: bound,
            inclusive: inclusive && end.is_some(),
            stride: Stride::Up(1),
            is_open: end.is_none(),
        })
    }

    pub(super) fn repeated(&mut self, item: Val, count: u32) -> Iter {
        let count = self.uint(count);
        Iter::Indexed(self.indexed_by(count, Item::Constant(item)))
    }

    fn record_iterator(&mut self, record: Val, through: Through) -> Flow<IterId> {
        let ty = self.type_of(record);
        let iterator = match (self.module.types.is_inclusive_range(ty), self.module.types.success(ty)) {
            (Some(inclusive), _) if through == Through::Mutable => {
                let range = self.addressable(record);
                let (Val::Place(front), back) = (self.member_of(range, 0), self.member_of(range, 1)) else {
                    unreachable!("a struct that can be written to is a place")
                };
                Iter::Borrowed(self.add_iterator(Iter::Cursor(Cursor {
                    front,
                    back,
                    inclusive,
                    item: None,
                    extent: Extent::Counted,
                })))
            }
            (_, Some(variant)) => {
                let whole = if through == Through::Mutable { record } else { self.owned(record)? };
                let whole = self.pin_val(whole);
                let any = self.is_variant(whole, variant)?;
                let payload = match whole {
                    Val::Aggregate(all) if through == Through::Mutable => self.as_assignee(self.members(all)[1]),
                    _ => self.member_of(whole, 1),
                };
                let (count, item) = (self.convert(any, Ty::U32.scalar()), self.refer(through, payload));
                if self.is_absent(item) {
                    self.repeated(item, 0)
                } else {
                    Iter::Indexed(self.indexed_by(count, Item::Constant(item)))
                }
            }
            _ => match self.as_range(record) {
                Some(range) => self.numbers(range),
                None => return self.unsupported(UNSEEN_IMPL),
            },
        };
        Ok(self.add_iterator(iterator))
    }
}
