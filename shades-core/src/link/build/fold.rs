//! What an instruction gives for known operands, and for operands in known ranges.

use crate::graph::{Primitive, Scalar};
use crate::ir::{Facts, Ty};

/// The bits of the result, for the instructions that every GPU computes exactly as Rust does.
///
/// `scalar` is the first operand's type. Missing operands repeat the last.
pub(super) fn evaluate(op: Primitive, scalar: Scalar, ty: Ty, [a, b, c]: [u32; 3]) -> Option<u32> {
    use Primitive::*;
    if !ty.is_scalar() {
        return None;
    }
    let (x, y) = (f32::from_bits(a), f32::from_bits(b));
    let (i, j) = (a.cast_signed(), b.cast_signed());
    let order = match scalar {
        Scalar::F32 => x.partial_cmp(&y),
        Scalar::I32 => Some(i.cmp(&j)),
        _ => Some(a.cmp(&b)),
    };
    let holds = |test: fn(core::cmp::Ordering) -> bool| u32::from(order.is_some_and(test));
    Some(match (op, scalar) {
        (Eq, _) => holds(|order| order.is_eq()),
        (Ne, _) => 1 - holds(|order| order.is_eq()),
        (Lt, _) => holds(|order| order.is_lt()),
        (Le, _) => holds(|order| order.is_le()),
        (Gt, _) => holds(|order| order.is_gt()),
        (Ge, _) => holds(|order| order.is_ge()),
        (MinNumber | MaxNumber, _) if order.is_none() => {
            if x.is_nan() {
                b
            } else {
                a
            }
        }
        (Min | MinNumber, _) => {
            if order?.is_le() {
                a
            } else {
                b
            }
        }
        (Max | MaxNumber, _) => {
            if order?.is_ge() {
                a
            } else {
                b
            }
        }
        (Bitcast, _) => a,
        (Convert, _) => convert(a, scalar, ty.scalar()),
        (IsNan, _) => x.is_nan().into(),
        (IsInf, _) => x.is_infinite().into(),
        (Clamp, Scalar::F32) if order.is_some() && y <= f32::from_bits(c) => x.clamp(y, f32::from_bits(c)).to_bits(),
        (_, Scalar::F32) => float(op, x, y)?.to_bits(),
        (Not, Scalar::Bool) => 1 - a,
        (Not, _) => !a,
        (Neg, _) => a.wrapping_neg(),
        (Abs, _) => i.wrapping_abs().cast_unsigned(),
        (Add, _) => a.wrapping_add(b),
        (Sub, _) => a.wrapping_sub(b),
        (Mul, _) => a.wrapping_mul(b),
        (Div, Scalar::I32) => i.checked_div(j)?.cast_unsigned(),
        (Div, _) => a.checked_div(b)?,
        (Rem, _) => a.checked_rem(b)?,
        (Shl, _) => a.wrapping_shl(b),
        (Shr, Scalar::I32) => i.wrapping_shr(b).cast_unsigned(),
        (Shr, _) => a.wrapping_shr(b),
        (BitAnd, _) => a & b,
        (BitOr, _) => a | b,
        (BitXor, _) => a ^ b,
        (Clamp, Scalar::U32) => a.max(b).min(c),
        (Clamp, Scalar::I32) => i.max(j).min(c.cast_signed()).cast_unsigned(),
        (Sign, Scalar::I32) => i.signum().cast_unsigned(),
        (BitReverse, _) => a.reverse_bits(),
        (BitCount, _) => a.count_ones(),
        (FindLsb, _) => {
            if a == 0 {
                u32::MAX
            } else {
                a.trailing_zeros()
            }
        }
        (FindMsb, Scalar::U32) => a.checked_ilog2().unwrap_or(u32::MAX),
        _ => return None,
    })
}

fn float(op: Primitive, x: f32, y: f32) -> Option<f32> {
    use Primitive::*;
    Some(match op {
        Neg => -x,
        Add => x + y,
        Sub => x - y,
        Mul => x * y,
        Div => x / y,
        Abs => x.abs(),
        Floor => x.floor(),
        Ceil => x.ceil(),
        Trunc => x.trunc(),
        RoundEven => x.round_ties_even(),
        Sqrt => x.sqrt(),
        Sign if !x.is_nan() => {
            if x == 0.0 {
                0.0
            } else {
                x.signum()
            }
        }
        _ => return None,
    })
    // The bits of a computed NaN differ between CPUs, and the output must not.
    .map(|result| if result.is_nan() && !matches!(op, Neg | Abs) { f32::NAN } else { result })
}

/// Rust's `as`.
pub(in crate::link) fn convert(bits: u32, from: Scalar, to: Scalar) -> u32 {
    match (from, to) {
        (Scalar::F32, Scalar::I32) => (f32::from_bits(bits) as i32).cast_unsigned(),
        (Scalar::F32, Scalar::U32) => f32::from_bits(bits) as u32,
        (Scalar::F32, Scalar::Bool) => (f32::from_bits(bits) != 0.0).into(),
        (Scalar::F32, Scalar::F32) => bits,
        (Scalar::I32, Scalar::F32) => (bits.cast_signed() as f32).to_bits(),
        (_, Scalar::F32) => (bits as f32).to_bits(),
        (_, Scalar::Bool) => (bits != 0).into(),
        _ => bits,
    }
}

/// The outcome of a comparison of integers, if their bounds leave only one.
pub(super) fn decide(op: Primitive, scalar: Scalar, a: Facts, b: Facts) -> Option<bool> {
    use Primitive::*;
    let is_ordered_by_bits = scalar == Scalar::U32 || (a.is_natural() && b.is_natural());
    match op {
        Eq | Ne => (a.high < b.low || b.high < a.low).then_some(op == Ne),
        Gt => decide(Lt, scalar, b, a),
        Le => decide(Lt, scalar, b, a).map(|holds| !holds),
        Ge => decide(Lt, scalar, a, b).map(|holds| !holds),
        _ => (is_ordered_by_bits && (a.high < b.low || b.high <= a.low)).then_some(a.high < b.low),
    }
}

/// The least and greatest bits that any lane of the result can have.
#[inline]
pub(super) fn bounds(op: Primitive, scalar: Scalar, ty: Ty, operands: impl FnOnce() -> [Facts; 3]) -> (u32, u32) {
    match (ty.scalar(), scalar) {
        (Scalar::Bool, _) => (0, 1),
        (Scalar::F32, _) | (_, Scalar::F32) => (0, u32::MAX),
        _ => integer_bounds(op, scalar, operands()).unwrap_or((0, u32::MAX)),
    }
}

fn integer_bounds(op: Primitive, scalar: Scalar, [a, b, c]: [Facts; 3]) -> Option<(u32, u32)> {
    use Primitive::*;
    let unsigned = |facts: Facts| scalar == Scalar::U32 || facts.is_natural();
    let all_bits = |high: u32| u32::MAX.checked_shr(high.leading_zeros()).unwrap_or(0);
    Some(match op {
        Convert if scalar == Scalar::Bool => (0, 1),
        Convert => (a.low, a.high),
        Not => (!a.high, !a.low),
        Add => (a.low.checked_add(b.low)?, a.high.checked_add(b.high)?),
        Sub => (a.low.checked_sub(b.high)?, a.high - b.low),
        Mul => (a.low.checked_mul(b.low)?, a.high.checked_mul(b.high)?),
        Div if unsigned(a) && unsigned(b) => (a.low.checked_div(b.high)?, a.high / b.low.max(1)),
        Rem => (0, a.high.min(b.high.checked_sub(1)?)),
        BitAnd => (0, a.high.min(b.high)),
        BitOr => (a.low.max(b.low), all_bits(a.high | b.high)),
        BitXor => (0, all_bits(a.high | b.high)),
        Shl if b.high <= a.high.leading_zeros().min(31) => (a.low << b.low, a.high << b.high),
        Shr if unsigned(a) && b.high < 32 => (a.low >> b.high, a.high >> b.low),
        Min if unsigned(a) && unsigned(b) => (a.low.min(b.low), a.high.min(b.high)),
        Max if unsigned(a) && unsigned(b) => (a.low.max(b.low), a.high.max(b.high)),
        Max if a.is_natural() || b.is_natural() => (if a.is_natural() { a.low } else { b.low }, i32::MAX as u32),
        Clamp if unsigned(b) && unsigned(c) && b.high <= c.low => (b.low, c.high),
        _ => return None,
    })
}
