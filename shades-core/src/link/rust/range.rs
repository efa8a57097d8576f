//! Ranges. One that is written out stays two bounds, and becomes a struct only where it is kept.

use crate::few::Each;
use crate::graph::NodeId;
use crate::ir::{ExprId, Ty};
use crate::link::value::{Range, Val};
use crate::link::{Flow, Linker};

impl Linker {
    pub(super) fn range(&mut self, start: Option<NodeId>, end: Option<NodeId>, inclusive: bool) -> Flow<Val> {
        let mut bound = |hint, id: Option<NodeId>| id.map(|id| self.range_bound(hint, id)).transpose();
        let bounds = [bound("start", start)?, bound("end", end)?];
        let [start, end] = match bounds {
            [Some(Val::Value(start)), Some(Val::Value(end))] => <[_; 2]>::from(self.adapt_both(start, end)).each(Some),
            _ => bounds.each(|bound| self.readable(bound?)),
        };
        let are_alike = start.zip(end).is_none_or(|(start, end)| self.ty(start) == self.ty(end));
        if !are_alike || bounds.iter().flatten().any(|bound| !matches!(bound, Val::Value(_))) {
            return self.range_of_holders(bounds, inclusive);
        }
        Ok(Val::Range(self.hold(Range { start, end, inclusive })))
    }

    fn range_bound(&mut self, hint: &'static str, id: NodeId) -> Flow<Val> {
        let bound = self.owned_val(id, None)?;
        Ok(match self.as_value(bound) {
            Some(value) => Val::Value(self.pin_as(hint, value)),
            None => self.detached(bound),
        })
    }

    /// A range of slices, `&mut`s or closures, which is no iterator and no index.
    #[cold]
    fn range_of_holders(&mut self, [start, end]: [Option<Val>; 2], inclusive: bool) -> Flow<Val> {
        let mut bounds: Vec<_> = start.into_iter().chain(end).collect();
        if let [first, second] = bounds[..] {
            // Rust has given both one type.
            let is_shared = self.is_unlent(first) || self.is_unlent(second);
            let are_slices = self.sequence_len(first) != self.sequence_len(second);
            for bound in &mut bounds {
                *bound = if is_shared && matches!(bound, Val::Mutable(_)) { self.reborrowed(*bound)? } else { *bound };
                *bound = if are_slices { self.unsized_array(*bound)? } else { *bound };
            }
        }
        let ty = match end {
            Some(_) => self.module.types.range(Ty::TRANSIENT, start.is_some(), inclusive),
            None => self.module.types.open_range(),
        };
        Ok(self.aggregate(ty, &bounds))
    }

    pub(super) fn is_inclusive(&mut self, range: Val) -> bool {
        match self.opened(range).0 {
            Val::Range(range) => self.held(range).inclusive,
            whole => self.module.types.is_inclusive_range(self.type_of(whole)) == Some(true),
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
