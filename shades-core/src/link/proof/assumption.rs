//! What the conditions on the way to the current statement say of integers.

use super::Proof;
use crate::graph::Primitive;
use crate::ir::{ExprId, ExprKind, Facts, Origin};
use crate::link::Linker;
use crate::link::build::Time;

/// How many of the latest assumptions a proof tries.
const MAX_TRIED: usize = 12;
/// How many assumptions may lead to one another. The two sides of one would do so for ever.
const MAX_HOPS: u8 = 2;
/// How many levels of `&&`, `||`, `!` and `let` a condition is taken apart by.
const MAX_LEVELS: u8 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    /// `left + gap <= right`
    Below(u8),
    Differs,
}

#[derive(Clone, Copy)]
pub(in crate::link) struct Assumption {
    pub(super) left: ExprId,
    pub(super) relation: Relation,
    pub(super) right: ExprId,
    time: Time,
    loop_depth: u32,
    earlier: Assumptions,
}

/// Those that hold in a scope, as the position after the latest. Each leads to the one before.
#[derive(Clone, Copy, Default)]
pub(in crate::link) struct Assumptions(u32);

impl Linker {
    /// For the rest of the current scope, `condition` is known to have been `holds` here.
    #[inline]
    pub(in crate::link) fn assume(&mut self, condition: ExprId, holds: bool) {
        self.assume_since(self.operands.writes.now, condition, holds);
    }

    /// Likewise, of a condition that was tested at `time`.
    #[inline]
    pub(in crate::link) fn assume_since(&mut self, time: Time, condition: ExprId, holds: bool) {
        if !matches!(self.module[condition].kind, ExprKind::Primitive(_, sides) if self.ty(sides[0]).is_float()) {
            self.assume_parts(time, condition, holds, MAX_LEVELS);
        }
    }

    fn assume_parts(&mut self, time: Time, condition: ExprId, holds: bool, levels: u8) {
        use Primitive::*;
        let Some(levels) = levels.checked_sub(1).filter(|_| !self.module.is_editable) else { return };
        let ExprKind::Primitive(op, sides) = self.module[condition].kind else {
            return self.proof().unnamed(condition).map_or((), |value| self.assume_parts(time, value, holds, levels));
        };
        let mut relate = |left: usize, relation| self.relate(time, sides[left], relation, sides[1 - left]);
        match (op, holds) {
            (Lt, true) | (Ge, false) => relate(0, Relation::Below(1)),
            (Le, true) | (Gt, false) => relate(0, Relation::Below(0)),
            (Gt, true) | (Le, false) => relate(1, Relation::Below(1)),
            (Ge, true) | (Lt, false) => relate(1, Relation::Below(0)),
            (Ne, true) | (Eq, false) => relate(0, Relation::Differs),
            (Not, _) => self.assume_parts(time, sides[0], !holds, levels),
            (And, true) | (Or, false) => sides.for_each(|side| self.assume_parts(time, side, holds, levels)),
            _ => {}
        }
    }

    /// For the rest of the current scope `low <= high`, provided that neither can change.
    pub(in crate::link) fn assume_ordered(&mut self, [low, high]: [ExprId; 2]) {
        if !self.module.is_editable && self.facts(low).reads | self.facts(high).reads == 0 {
            self.relate(self.operands.writes.now, low, Relation::Below(0), high);
        }
    }

    fn relate(&mut self, time: Time, left: ExprId, relation: Relation, right: ExprId) {
        // Another invocation may write between the test and the use.
        let is_shared = (self.facts(left).reads | self.facts(right).reads) & Facts::MEMORY != 0;
        if self.ty(left).is_integer() && !is_shared {
            let (loop_depth, earlier) = (self.loop_depth() as u32, self.scope.assumptions);
            self.assumptions.push(Assumption { left, relation, right, time, loop_depth, earlier });
            self.scope.assumptions = Assumptions(self.assumptions.len() as u32);
        }
    }
}

impl<'a> Proof<'a> {
    /// Those that still hold and may be about `value`, latest first.
    pub(super) fn assumptions(&self, value: ExprId) -> impl Iterator<Item = &'a Assumption> + use<'a> {
        let (linker, facts) = (self.linker, self.linker.facts(value));
        let latest = |list: Assumptions| linker.assumptions.get((list.0 as usize).wrapping_sub(1));
        // GLSL refuses a constant index that is out of bounds, even behind a test.
        let applies = facts.origin == Origin::RunTime && (self.is_current || facts.reads == 0) && self.hops < MAX_HOPS;
        let first = latest(linker.scope.assumptions).filter(|_| applies);
        core::iter::successors(first, move |it| latest(it.earlier)).take(MAX_TRIED).filter(|it| {
            let reads = linker.facts(it.left).reads | linker.facts(it.right).reads;
            // In a loop that began after the test, a write that is yet to be linked comes before the next pass.
            reads == 0
                || (it.loop_depth as usize == linker.loop_depth() && !linker.operands.writes.any_since(it.time, reads))
        })
    }

    /// Reasons with an assumption, whose sides are as they are now.
    pub(super) fn assuming<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.is_current, self.hops);
        (self.is_current, self.hops) = (true, self.hops + 1);
        let result = look(self);
        (self.is_current, self.hops) = outer;
        result
    }
}
