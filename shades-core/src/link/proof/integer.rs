//! The range of an integer, and the order of two.

use super::Proof;
use super::assumption::Relation;
use crate::graph::{BuiltIn, Primitive, Scalar, ScopedHandle};
use crate::ir::{Expr, ExprId, ExprKind, Operands};

/// Bounds on every lane, as numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    fn of_type(scalar: Scalar) -> Self {
        if scalar == Scalar::I32 { span(i32::MIN.into(), i32::MAX.into()) } else { span(0, u32::MAX.into()) }
    }

    /// Bounds on the bits are bounds on the value unless they span the change of sign.
    fn of_facts(&Expr { ty, facts, .. }: &Expr) -> Self {
        match ty.scalar() {
            Scalar::I32 if facts.low > i32::MAX as u32 => span((facts.low as i32).into(), (facts.high as i32).into()),
            Scalar::I32 if !facts.is_natural() => Self::of_type(Scalar::I32),
            _ => span(facts.low.into(), facts.high.into()),
        }
    }

    /// The reverse. An empty range, as in code that cannot run, has none.
    pub fn bits(self) -> Option<(u32, u32)> {
        (self.low <= self.high && (self.low >= 0 || self.high < 0)).then_some((self.low as u32, self.high as u32))
    }

    fn and(self, other: Self) -> Self {
        span(self.low.max(other.low), self.high.min(other.high))
    }

    fn or(self, other: Self) -> Self {
        span(self.low.min(other.low), self.high.max(other.high))
    }

    /// The range of an operation that has its extremes at the ends of both ranges.
    fn combine(self, other: Self, op: fn(i64, i64) -> i64) -> Self {
        let by = |a| [op(a, other.low), op(a, other.high)];
        let ([a, b], [c, d]) = (by(self.low), by(self.high));
        span(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    fn is_within(self, low: i64, high: i64) -> bool {
        low <= self.low && self.low <= self.high && self.high <= high
    }
}

fn span(low: i64, high: i64) -> Interval {
    Interval { low, high }
}

impl Proof<'_> {
    pub(super) fn range(&mut self, value: ExprId) -> Interval {
        let expr = &self.linker.module[value];
        let known = Interval::of_facts(expr);
        // A driver may assume that there is no NaN, so nothing that keeps memory safe rests on the range of a float.
        if known.low == known.high || !expr.ty.is_integer() {
            return known;
        }
        let (computed, whole) =
            (self.step(|it| it.computed_range(value)).flatten(), Interval::of_type(expr.ty.scalar()));
        // Outside the type's range it may have wrapped to anything.
        let range = computed.filter(|it| it.is_within(whole.low, whole.high)).map_or(known, |it| it.and(known));
        self.assumed_range(value, range)
    }

    fn computed_range(&mut self, value: ExprId) -> Option<Interval> {
        let (module, expr) = (&self.linker.module, &self.linker.module[value]);
        match expr.kind {
            ExprKind::Variable(_) => module.definition(value).map(|value| self.earlier(|it| it.range(value))),
            ExprKind::Swizzle(base, [lane, ..]) if expr.ty.is_scalar() && self.is_local_id(base) => {
                Some(span(0, i64::from(self.linker.workgroup_size()[usize::from(lane)]) - 1))
            }
            ExprKind::Swizzle(base, _) => Some(self.range(base)),
            ExprKind::Construct(parts) => module.list(parts).iter().map(|&part| self.range(part)).reduce(Interval::or),
            ExprKind::Primitive(Primitive::Choose, arms) => Some(self.range(arms[1]).or(self.range(arms[2]))),
            ExprKind::Primitive(op, operands) if module[operands[0]].ty.is_integer() => self.range_of(op, operands),
            _ => None,
        }
    }

    fn is_local_id(&self, value: ExprId) -> bool {
        let module = &self.linker.module;
        matches!(module[value].kind, ExprKind::Variable(variable)
            if module[variable].handle == ScopedHandle::BuiltIn(BuiltIn::LocalInvocationId))
    }

    fn range_of(&mut self, op: Primitive, operands: Operands) -> Option<Interval> {
        use Primitive::*;
        let a = self.range(operands[0]);
        let b = operands.get(1).map_or(a, |&second| self.range(second));
        Some(match op {
            Convert => a,
            Neg => span(-a.high, -a.low),
            Abs => span(a.low.max(-a.high).max(0), a.high.max(-a.low)),
            Add => a.combine(b, |a, b| a + b),
            Sub => a.combine(b, |a, b| a - b),
            Mul => a.combine(b, i64::saturating_mul),
            Div if b.is_within(1, i64::MAX) => a.combine(b, |a, b| a / b),
            Rem => span(0, a.high.min(b.high - 1)),
            Shl if b.is_within(0, 31) => a.combine(b, |a, b| a.saturating_mul(1 << b)),
            Shr if b.is_within(0, 31) => a.combine(b, |a, b| a >> b),
            BitAnd => [a, b].into_iter().filter(|it| it.low >= 0).map(|it| span(0, it.high)).reduce(Interval::and)?,
            Min => a.combine(b, i64::min),
            Max => a.combine(b, i64::max),
            Clamp => a.combine(b, i64::max).combine(self.range(operands[2]), i64::min),
            _ => return None,
        })
    }

    fn assumed_range(&mut self, value: ExprId, mut range: Interval) -> Interval {
        let before = range;
        for assumed in self.assumptions(value) {
            for (own, other, is_left) in [(assumed.left, assumed.right, true), (assumed.right, assumed.left, false)] {
                if self.linker.known(own).is_none() && self.is_same(own, value) {
                    let limit = self.assuming(|it| it.step(|it| it.range(other)));
                    let Some(limit) = limit else { continue };
                    match assumed.relation {
                        Relation::Below(gap) if is_left => range.high = range.high.min(limit.high - i64::from(gap)),
                        Relation::Below(gap) => range.low = range.low.max(limit.low + i64::from(gap)),
                        Relation::Differs if limit == span(range.low, range.low) => range.low += 1,
                        Relation::Differs => {}
                    }
                }
            }
        }
        self.uses_assumption |= range != before;
        range
    }

    /// Whether `a + gap <= b`, as numbers.
    pub(super) fn is_at_most(&mut self, a: ExprId, gap: i64, b: ExprId) -> bool {
        let (a, b) = (self.unconverted(a), self.unconverted(b));
        if self.is_same(a, b) {
            return gap <= 0;
        }
        let follows = |it: &mut Self| {
            // The steps below try the assumptions in turn, so these ranges need only one.
            it.assuming(|it| it.range(a).high + gap <= it.range(b).low)
                || it.follows_from_assumption(a, gap, b)
                || it.follows_from_left(a, gap, b)
                || it.follows_from_right(a, gap, b)
        };
        self.step(follows) == Some(true)
    }

    /// The same number, before it was converted between `i32` and `u32`.
    fn unconverted(&mut self, value: ExprId) -> ExprId {
        match self.linker.module[self.unnamed(value).unwrap_or(value)].kind {
            ExprKind::Primitive(Primitive::Convert, source)
                if self.linker.ty(source[0]).is_integer() && self.range(source[0]).is_within(0, i32::MAX.into()) =>
            {
                source[0]
            }
            _ => value,
        }
    }

    fn follows_from_assumption(&mut self, a: ExprId, gap: i64, b: ExprId) -> bool {
        let follows = self.assumptions(a).any(|assumed| {
            let Relation::Below(own) = assumed.relation else { return false };
            let left = self.unconverted(assumed.left);
            self.is_same(left, a) && self.is_at_most(assumed.right, gap - i64::from(own), b)
        });
        self.uses_assumption |= follows;
        follows
    }

    fn follows_from_left(&mut self, a: ExprId, gap: i64, b: ExprId) -> bool {
        use Primitive::*;
        let Expr { kind: ExprKind::Primitive(op, sides), ty, .. } = self.linker.module[self.unnamed(a).unwrap_or(a)]
        else {
            return false;
        };
        let &[x, y] = &*sides else { return false };
        match op {
            Min => self.is_at_most(x, gap, b) || self.is_at_most(y, gap, b),
            _ if ty.scalar() != Scalar::U32 => false,
            // Wrapping only makes a sum smaller.
            Add => {
                let most = self.range(y).high;
                self.is_at_most(x, gap + most, b)
            }
            Sub => {
                let least = self.range(y).low;
                self.is_at_most(x, gap - least, b) && self.is_at_most(y, 0, x)
            }
            Rem => self.is_at_most(y, gap - 1, b),
            Div | Shr | BitAnd => self.is_at_most(x, gap, b),
            _ => false,
        }
    }

    fn follows_from_right(&mut self, a: ExprId, gap: i64, b: ExprId) -> bool {
        match self.linker.module[self.unnamed(b).unwrap_or(b)] {
            // Wrapping only makes a difference larger.
            Expr { kind: ExprKind::Primitive(Primitive::Sub, sides), ty, .. } if ty.scalar() == Scalar::U32 => {
                let most = self.range(sides[1]).high;
                self.is_at_most(a, gap + most, sides[0])
            }
            _ => false,
        }
    }
}
