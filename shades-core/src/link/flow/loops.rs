//! `loop`, `while` and `for`.

use super::exit::Leave;
use super::join::Sink;
use crate::graph::{FactId, NodeId, PatternId, Primitive};
use crate::ir::{Counter, ExprId, Facts, Ty};
use crate::link::{Flow, Linker};

/// How a counted loop's variable moves.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub first: ExprId,
    /// The loop runs while `counter test bound`.
    pub test: Primitive,
    pub bound: ExprId,
    /// Added to the counter if `test` is `<` or `<=`, and subtracted otherwise. This must not overflow.
    pub step: u32,
    /// The least and greatest bits of the counter inside the body.
    pub range: (u32, u32),
}

impl Linker {
    #[inline(never)]
    pub(super) fn while_loop(&mut self, conditions: &[NodeId], body: NodeId, sink: Sink) -> Flow<()> {
        // Only `loop` has a value, which its `break`s deliver.
        let breaks = if conditions.is_empty() { sink } else { Sink::Drop };
        self.until_settled(|linker| {
            linker.repeat(None, |linker, index, header| {
                linker.labelled(index, breaks, None, |linker| {
                    for &condition in conditions {
                        let (test, bindings) = linker.condition(condition)?;
                        // A condition that cannot hold leaves at once, so that the body uses nothing.
                        if linker.block_is_empty() && header.get().is_none() && linker.known(test) != Some(0) {
                            header.set(Some(test));
                            linker.assume(test, true);
                        } else {
                            linker.unless(test, |linker| linker.jump(Leave::Loop(index)))?;
                        }
                        linker.bind_matched(bindings)?;
                    }
                    linker.flow(body, Sink::Drop, None)
                })
            })
        })?;
        if conditions.is_empty() { Ok(()) } else { self.deliver_unit(sink) }
    }

    pub(in crate::link) fn for_loop(
        &mut self,
        pattern: PatternId,
        items: NodeId,
        body: NodeId,
        name: Option<FactId>,
    ) -> Flow<()> {
        let items = self.val(items, None)?;
        let iterator = match name {
            Some(name) => self.iterator_of_type(items, self.frame.function.fact(name))?,
            None => self.iterator(items)?,
        };
        self.for_each(iterator, &mut |linker, item, whole| {
            linker.labelled(whole, Sink::Drop, None, |linker| {
                linker.bind_param(pattern, item)?;
                linker.flow(body, Sink::Drop, None)
            })
        })
    }

    /// A loop with a counter, which also ends when `while_also` does not hold.
    pub(super) fn counted_loop(
        &mut self,
        count: Count,
        while_also: Option<ExprId>,
        body: impl FnOnce(&mut Self, ExprId) -> Flow<()>,
    ) -> Flow<()> {
        let starts = self.binary(count.test, count.first, count.bound);
        if self.known(starts) == Some(0) {
            return Ok(());
        }
        let variable = self.variable("i", self.ty(count.first));
        let anywhere = self.read(variable, Facts::UNKNOWN);
        let direction =
            if matches!(count.test, Primitive::Lt | Primitive::Le) { Primitive::Add } else { Primitive::Sub };
        let next = self.with_literal(direction, anywhere, count.step);
        let mut condition = self.binary(count.test, anywhere, count.bound);
        if let Some(also) = while_also {
            condition = self.binary(Primitive::And, condition, also);
        }
        self.repeat(Some(Counter { variable, first: count.first, next }), |linker, _, header| {
            header.set(Some(condition));
            let inside = linker.read(variable, Facts::UNKNOWN.within(count.range));
            linker.counter = Some(inside);
            // Between constants that are not negative, `range` says it all.
            if count.range == (0, u32::MAX) || linker.known(count.first).and(linker.known(count.bound)).is_none() {
                let rises = direction == Primitive::Add;
                linker.assume(condition, true);
                linker.assume_ordered(if rises { [count.first, inside] } else { [inside, count.first] });
            }
            body(linker, inside)
        })
    }

    /// `for index in 0..len`, where `len` is pinned.
    pub(in crate::link) fn for_indices(
        &mut self,
        len: ExprId,
        while_also: Option<ExprId>,
        body: impl FnOnce(&mut Self, ExprId) -> Flow<()>,
    ) -> Flow<()> {
        let (first, range) = (self.literal(Ty::U32, 0), (0, self.facts(len).high.saturating_sub(1)));
        self.counted_loop(Count { first, test: Primitive::Lt, bound: len, step: 1, range }, while_also, body)
    }
}
