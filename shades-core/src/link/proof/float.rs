//! The range of a float, and whether it can be NaN.

use super::Proof;
use crate::few::Each;
use crate::graph::{Fact, Primitive, Scalar};
use crate::ir::{ExprId, ExprKind, Operands};
use crate::library::float_limits;
use crate::link::Linker;

/// Bounds on every lane that is not NaN.
#[derive(Clone, Copy)]
pub(in crate::link) struct Floats {
    pub low: f64,
    pub high: f64,
    pub is_number: bool,
}

/// Far more than a GPU's arithmetic is off by, relative to its operands.
const ERROR: f64 = 1e-3;
/// Far from where a float overflows, in whatever order a driver computes.
const LARGE: f64 = 1e12;

impl Floats {
    const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, is_number: false };

    fn numbers(low: f64, high: f64) -> Self {
        Self { low, high, is_number: true }
    }

    fn or(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            is_number: self.is_number & other.is_number,
        }
    }

    fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// The range of an operation that has its extremes at the ends of both ranges, and keeps a NaN.
    fn combine(self, other: Self, op: fn(f64, f64) -> f64) -> Self {
        let by = |a| [op(a, other.low), op(a, other.high)];
        let ([a, b], [c, d]) = (by(self.low), by(self.high));
        Self { low: a.min(b).min(c).min(d), high: a.max(b).max(c).max(d), is_number: self.is_number & other.is_number }
    }

    /// Likewise, for one that gives the other operand in place of a NaN.
    fn skipping_nan(self, other: Self, op: fn(f64, f64) -> f64) -> Self {
        let mut range = self.combine(other, op);
        for (may_be_skipped, given) in [(self, other), (other, self)] {
            if !may_be_skipped.is_number {
                range = range.or(given);
            }
        }
        Self { is_number: self.is_number | other.is_number, ..range }
    }

    /// Likewise, for one that rounds.
    fn rounded(self, other: Self, op: fn(f64, f64) -> f64) -> Self {
        let exact = self.combine(other, op);
        let size = self.size().max(other.size()).max(exact.size());
        let (low, high) = (exact.low - size * ERROR, exact.high + size * ERROR);
        let keeps_sign = self.low >= 0.0 && other.low >= 0.0;
        if size < LARGE { Self { low: if keeps_sign { low.max(0.0) } else { low }, high, ..exact } } else { Self::ANY }
    }

    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }
}

impl Linker {
    pub(in crate::link) fn float_range(&self, value: ExprId) -> Floats {
        self.proof().floats(value)
    }

    /// The arguments of a call of `f32::clamp`.
    pub(in crate::link) fn as_clamp(&self, value: ExprId) -> Option<[ExprId; 3]> {
        let ExprKind::Call(function, arguments) = self.module[value].kind else { return None };
        let arguments = self.module.list(arguments).try_into().ok()?;
        matches!(float_limits::clamp_number, Fact::Function(graph) if graph().id == self.module[function].source.id)
            .then_some(arguments)
    }

    /// `call`, or two instructions if it is an `f32::clamp` with no NaN to keep.
    #[inline]
    pub(in crate::link) fn without_idle_nan_test(&mut self, call: ExprId) -> ExprId {
        let Some([value, low, high]) = self.as_clamp(call).filter(|it| self.float_range(it[0]).is_number) else {
            return call;
        };
        let raised = self.binary(Primitive::Max, value, low);
        self.binary(Primitive::Min, raised, high)
    }
}

impl Proof<'_> {
    fn floats(&mut self, value: ExprId) -> Floats {
        let facts = self.linker.facts(value);
        let [low, high] = [facts.low, facts.high].each(|bits| f64::from(f32::from_bits(bits)));
        if facts.high <= f32::INFINITY.to_bits() || (facts.low == facts.high && !low.is_nan()) {
            return Floats::numbers(low, high);
        }
        self.step(|it| it.computed_floats(value)).flatten().unwrap_or(Floats::ANY)
    }

    fn computed_floats(&mut self, value: ExprId) -> Option<Floats> {
        let module = &self.linker.module;
        match module[value].kind {
            ExprKind::Variable(_) => module.definition(value).map(|value| self.earlier(|it| it.floats(value))),
            ExprKind::Swizzle(base, _) => Some(self.floats(base)),
            ExprKind::Construct(parts) => module.list(parts).iter().map(|&part| self.floats(part)).reduce(Floats::or),
            ExprKind::Primitive(op, operands) => self.floats_of(op, operands),
            _ => self.linker.as_clamp(value).and_then(|arguments| self.clamped(arguments)),
        }
    }

    fn clamped(&mut self, arguments: [ExprId; 3]) -> Option<Floats> {
        let [value, low, high] = arguments.map(|argument| self.floats(argument));
        (low.is_number && high.is_number)
            .then(|| value.combine(low, f64::max).combine(high.combine(low, f64::max), f64::min))
    }

    fn floats_of(&mut self, op: Primitive, operands: Operands) -> Option<Floats> {
        use Primitive::*;
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        Some(match op {
            // A product with a matrix sums several terms.
            _ if self.linker.ty(a).is_matrix() || self.linker.ty(b).is_matrix() => return None,
            Convert if self.linker.ty(a).scalar() != Scalar::F32 => {
                let integers = self.range(a);
                Floats::numbers(integers.low as f64, integers.high as f64).rounded(Floats::numbers(0.0, 0.0), |a, _| a)
            }
            Choose => self.floats(operands[1]).or(self.floats(b)),
            Select => self.floats(a).or(self.floats(operands[1])),
            Neg => self.floats(a).negated(),
            Abs => Some(self.floats(a)).map(|a| Floats { low: 0.0, high: a.size(), ..a })?,
            Floor | Ceil | Trunc | RoundEven => {
                Some(self.floats(a)).map(|a| Floats { low: a.low.floor(), high: a.high.ceil(), ..a })?
            }
            Fract => {
                Floats { low: 0.0, high: 1.0, is_number: self.floats(a).size() < LARGE && self.floats(a).is_number }
            }
            MinNumber => self.floats(a).skipping_nan(self.floats(b), f64::min),
            MaxNumber => self.floats(a).skipping_nan(self.floats(b), f64::max),
            Min => Some(self.floats(a).combine(self.floats(b), f64::min)).filter(|it| it.is_number)?,
            Max => Some(self.floats(a).combine(self.floats(b), f64::max)).filter(|it| it.is_number)?,
            Add | Sub | Mul | Div => {
                // Most arithmetic is on unknown values, and the first of them ends the search.
                let a = Some(self.floats(a)).filter(|a| a.size() < LARGE)?;
                match (op, self.floats(b)) {
                    (Add, b) => a.rounded(b, |a, b| a + b),
                    (Sub, b) => a.rounded(b.negated(), |a, b| a + b),
                    (Mul, b) => a.rounded(b, |a, b| a * b),
                    (_, b) if b.low > 1.0 / LARGE => a.rounded(b, |a, b| a / b),
                    _ => return None,
                }
            }
            _ => return None,
        })
    }
}
