//! Ranges. One that is written out stays two bounds, and becomes a struct only where it is kept.

use crate::few::Each;
use crate::graph::NodeId;
use crate::ir::{ExprId, Ty};
use crate::link::value::{Range, Val};
use crate::link::{Flow, Linker};

impl Linker {
    pub(super) fn range(&mut self, start: Option<NodeId>, end: Option<NodeId>, inclusive: bool) -> Flow<Val> {
        let mut bound = |hint, id: Option<NodeId>| {
            id.map(|id| self.range_bound(id).map(|bound| self.pin_as(hint, bound))).transpose()
        };
        let (mut start, mut end) = (bound("start", start)?, bound("end", end)?);
        if let (Some(first), Some(second)) = (start, end) {
            let (first, second) = self.adapt_both(first, second);
            (start, end) = (Some(first), Some(second));
        }
        Ok(Val::Range(self.hold(Range { start, end, inclusive })))
    }

    fn range_bound(&mut self, id: NodeId) -> Flow<ExprId> {
        let bound = self.val(id, None)?;
        match self.as_plain(bound)? {
            Some(value) if !matches!(bound, Val::Mutable(_)) => Ok(value),
            _ => self.unsupported("a shader's range has plain data for bounds, not a slice or `&mut`; use a tuple"),
        }
    }

    /// The type of the struct, which only a range with an end has.
    pub(in crate::link) fn range_type(&mut self, range: Range) -> Option<Ty> {
        let bound = self.ty(range.end?);
        Some(self.module.types.range(bound, range.start.is_some(), range.inclusive))
    }

    #[cold]
    pub(in crate::link) fn range_value(&mut self, range: Range) -> Option<ExprId> {
        let ty = self.range_type(range)?;
        let bounds: Vec<_> = range.start.into_iter().chain(range.end).collect();
        self.construct(ty, &bounds).ok()
    }

    /// The bounds that `val` has now, if it is a range in either form.
    pub(in crate::link) fn as_range(&mut self, val: Val) -> Option<Range> {
        let inner = self.opened(val).0;
        if let Val::Range(range) = inner {
            return Some(self.held(range));
        }
        if let Some(start) = self.endless_start(inner) {
            return Some(Range { start: Some(self.pin(start.read)), end: None, inclusive: false });
        }
        let whole = self.readable(inner)?;
        let inclusive = self.module.types.is_inclusive_range(self.ty(whole))?;
        let last = self.module.types.members(self.ty(whole)).len() - 1;
        let whole = self.pin_parts(Val::Value(whole));
        let [start, end] = [last.checked_sub(1), Some(last)].each(|index| {
            let bound = self.member_of(whole, index?);
            self.readable(bound)
        });
        Some(Range { start, end, inclusive })
    }
}
