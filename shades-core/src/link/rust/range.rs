//! Ranges. One that is written out stays two bounds, and becomes a struct only where it is kept.

use crate::few::Each;
use crate::graph::NodeId;
use crate::ir::{ExprId, Ty};
use crate::link::value::{Range, Val};
use crate::link::{Flow, Linker};

impl Linker {
    pub(super) fn range(&mut self, start: Option<NodeId>, end: Option<NodeId>, inclusive: bool) -> Flow<Val> {
        let mut bound = |hint, id: Option<NodeId>| {
            id.map(|id| self.expr(id, None).map(|bound| self.pin_as(hint, bound))).transpose()
        };
        let (mut start, mut end) = (bound("start", start)?, bound("end", end)?);
        if let (Some(first), Some(second)) = (start, end) {
            let (first, second) = self.adapt_both(first, second);
            (start, end) = (Some(first), Some(second));
        }
        Ok(Val::Range(self.hold(Range { start, end, inclusive })))
    }

    /// The type of the struct, which only a range with both its bounds has.
    pub(in crate::link) fn range_type(&mut self, range: Range) -> Option<Ty> {
        let bound = self.ty(range.end.and(range.start)?);
        Some(self.module.types.range(bound, range.inclusive))
    }

    #[cold]
    pub(in crate::link) fn range_value(&mut self, range: Range) -> Option<ExprId> {
        let ty = self.range_type(range)?;
        self.construct(ty, &[range.start?, range.end?]).ok()
    }

    /// Refuses a write into a range without a start, which is in no variable.
    pub(super) fn check_bounds_kept(&mut self, val: Val, may_write: bool) -> Flow<()> {
        match val {
            Val::Range(range) if may_write && self.held(range).start.is_none() => {
                self.unsupported("a shader cannot change the end of a range without a start; assign a new range")
            }
            _ => Ok(()),
        }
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
        let whole = self.pin_parts(Val::Value(whole));
        let [start, end] = [0, 1].each(|index| {
            let bound = self.member_of(whole, index);
            self.readable(bound)
        });
        Some(Range { start, end, inclusive })
    }
}
