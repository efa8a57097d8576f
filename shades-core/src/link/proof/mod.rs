//! Shows that a bounds check, sign fix-up, saturation or test for NaN is idle.
//!
//! Every expression carries cheap bounds in its [`Facts`](crate::ir::Facts). Only where those do not suffice does a
//! [`Proof`] look further: into the operands, the values of `let`s, and the conditions that lead to the current block.

mod assumption;
mod float;
mod integer;

pub(super) use assumption::{Assumption, Assumptions};

use super::Linker;
use super::value::{Place, Target};
use crate::graph::Primitive;
use crate::ir::{ExprId, ExprKind, Facts};

/// How many expressions one proof may look at, so that linking stays linear.
const FUEL: u32 = 512;
/// How deep it may go, so that it takes little stack.
const MAX_DEPTH: u32 = 16;

struct Proof<'a> {
    linker: &'a Linker,
    fuel: u32,
    depth: u32,
    /// Whether the expression at hand is evaluated now, and was not by an earlier `let`.
    is_current: bool,
    /// How many assumptions have led to it.
    hops: u8,
    uses_assumption: bool,
}

impl Linker {
    fn proof(&self) -> Proof<'_> {
        Proof { linker: self, fuel: FUEL, depth: 0, is_current: true, hops: 0, uses_assumption: false }
    }

    /// The `u32` `index`, as an element can be taken with no check, if it is certain to be below `len`.
    pub(super) fn proven_index(&mut self, index: ExprId, len: ExprId) -> Option<ExprId> {
        let mut proof = self.proof();
        let holds = proof.range(index).high < i64::from(self.facts(len).low) || proof.is_at_most(index, 1, len);
        let (facts, uses_assumption) = (self.facts(index), proof.uses_assumption);
        holds.then(|| self.proven(index, (facts.low, facts.high), uses_assumption))
    }

    /// `place` without its guard, if that cannot change and is certain to hold.
    pub(super) fn without_idle_guard(&mut self, place: Place) -> Option<Place> {
        let Target { write, guard } = self.target(place);
        guard.filter(|&guard| self.facts(guard).reads == 0 && self.proof().holds(guard))?;
        self.pin_indices(write);
        let Facts { low, high, .. } = self.facts(write);
        Some(Place { read: self.proven(write, (low, high), true) })
    }

    /// An integer with the tightest bounds that can be shown here.
    pub(super) fn narrowed(&mut self, value: ExprId) -> ExprId {
        let (facts, mut proof) = (self.facts(value), self.proof());
        match (proof.range(value).bits(), proof.uses_assumption) {
            (Some(bits), uses_assumption) if bits != (facts.low, facts.high) => {
                self.proven(value, bits, uses_assumption)
            }
            _ => value,
        }
    }

    /// Whether no lane is negative.
    pub(super) fn is_natural(&self, value: ExprId) -> bool {
        if self.ty(value).is_float() { self.float_range(value).low >= 0.0 } else { self.proof().range(value).low >= 0 }
    }

    /// SPIR-V evaluates a cheap operand of `&&` or `?:` whatever the condition. What relies on that must not be cheap.
    fn proven(&mut self, value: ExprId, bounds: (u32, u32), uses_assumption: bool) -> ExprId {
        let mut expr = self.module[value];
        expr.facts = expr.facts.within(bounds);
        if uses_assumption {
            expr.facts.cost = u8::MAX;
        }
        self.add(expr)
    }
}

impl Proof<'_> {
    /// Takes one more step, unless the proof has grown too long or too deep.
    fn step<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| self.depth < MAX_DEPTH)?;
        self.depth += 1;
        let result = look(self);
        self.depth -= 1;
        Some(result)
    }

    /// Looks into the value of a `let`. What that read may have changed since.
    fn earlier<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let outer = core::mem::replace(&mut self.is_current, false);
        let result = look(self);
        self.is_current = outer;
        result
    }

    /// What `value` stands for, if it is a name for something that cannot change.
    fn unnamed(&self, value: ExprId) -> Option<ExprId> {
        self.linker.module.definition(value).filter(|&definition| self.linker.facts(definition).reads == 0)
    }

    /// Whether the guard of a place is certain to hold.
    fn holds(&mut self, guard: ExprId) -> bool {
        match self.linker.module[guard].kind {
            ExprKind::Primitive(Primitive::Lt, sides) => self.is_at_most(sides[0], 1, sides[1]),
            ExprKind::Primitive(Primitive::And, sides) => {
                sides.iter().all(|&side| self.step(|it| it.holds(side)) == Some(true))
            }
            _ => false,
        }
    }

    fn is_same_inside(&mut self, a: ExprId, b: ExprId) -> bool {
        self.step(|it| it.is_same(a, b)) == Some(true)
    }

    /// Whether two integers are computed alike from the same variables.
    fn is_same(&mut self, a: ExprId, b: ExprId) -> bool {
        let module = &self.linker.module;
        match (module[a].kind, module[b].kind) {
            _ if module[a].ty != module[b].ty => false,
            _ if module.is_same(a, b) => true,
            (
                ExprKind::Primitive(Primitive::ArrayLength, first),
                ExprKind::Primitive(Primitive::ArrayLength, second),
            ) => module.is_same(first[0], second[0]),
            // A driver need not round a float alike in two places.
            (ExprKind::Primitive(op, first), ExprKind::Primitive(other, second)) if op == other => {
                first.iter().zip(&*second).all(|(&a, &b)| module[a].ty.is_integer() && self.is_same_inside(a, b))
            }
            _ => match (self.unnamed(a), self.unnamed(b)) {
                (None, None) => false,
                // The later name may stand for the earlier.
                (Some(first), Some(second)) => self.is_same_inside(first, b) || self.is_same_inside(a, second),
                (first, second) => self.is_same_inside(first.unwrap_or(a), second.unwrap_or(b)),
            },
        }
    }
}
