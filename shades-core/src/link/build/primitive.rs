//! Literals and instructions.

use super::fold;
use crate::graph::{GlslSpelling, Primitive, Scalar, Yields};
use crate::ir::{Expr, ExprId, ExprKind, Facts, Operands, Origin, Ty};
use crate::link::Linker;

impl Linker {
    #[inline(always)]
    pub(in crate::link) fn add(&mut self, expr: Expr) -> ExprId {
        self.module.exprs.push(expr);
        ExprId(self.module.exprs.len() as u32 - 1)
    }

    #[inline]
    pub(in crate::link) fn ty(&self, expr: ExprId) -> Ty {
        self.module[expr].ty
    }

    #[inline]
    pub(in crate::link) fn facts(&self, expr: ExprId) -> Facts {
        self.module[expr].facts
    }

    #[inline]
    pub(in crate::link) fn known(&self, expr: ExprId) -> Option<u32> {
        self.module[expr].known()
    }

    #[inline]
    pub(in crate::link) fn literal(&mut self, ty: Ty, bits: u32) -> ExprId {
        self.add(Expr { kind: ExprKind::Literal(bits), ty, facts: Facts::exactly(bits) })
    }

    pub(in crate::link) fn uint(&mut self, value: u32) -> ExprId {
        self.literal(Ty::U32, value)
    }

    pub(in crate::link) fn boolean(&mut self, value: bool) -> ExprId {
        self.literal(Ty::BOOL, value.into())
    }

    pub(in crate::link) fn zero(&mut self, ty: Ty) -> ExprId {
        if ty.is_scalar() {
            self.literal(ty, 0)
        } else {
            if ty.0 >= Ty::FIRST_COMPOSITE {
                self.count_zeros(ty);
            }
            self.add(Expr { kind: ExprKind::Zero, ty, facts: Facts::exactly(0) })
        }
    }

    /// An integer literal as a lane of `ty`. Without a type yet it is an `i32` that [`Self::adapt`] can change.
    #[inline]
    pub(in crate::link) fn integer(&mut self, bits: u32, ty: Option<Ty>) -> ExprId {
        match ty.filter(|ty| ty.is_numeric()).map(Ty::scalar) {
            Some(Scalar::F32) => self.literal(Ty::F32, (bits as i32 as f32).to_bits()),
            Some(Scalar::U32) => self.literal(Ty::U32, bits),
            Some(_) => self.literal(Ty::I32, bits),
            None => self.add(Expr {
                kind: ExprKind::Literal(bits),
                ty: Ty::I32,
                facts: Facts { origin: Origin::Untyped, ..Facts::exactly(bits) },
            }),
        }
    }

    /// Gives an untyped literal the lane type of `ty`. Anything else stays as it is.
    #[inline]
    pub(in crate::link) fn adapt(&mut self, expr: ExprId, ty: Ty) -> ExprId {
        let facts = self.facts(expr);
        if facts.is_untyped() { self.integer(facts.low, Some(ty)) } else { expr }
    }

    pub(in crate::link) fn unary(&mut self, op: Primitive, a: ExprId) -> ExprId {
        self.primitive(op, &[a])
    }

    #[inline]
    pub(in crate::link) fn binary(&mut self, op: Primitive, a: ExprId, b: ExprId) -> ExprId {
        self.float_primitive(op, [a, b]).unwrap_or_else(|| self.other_binary(op, a, b))
    }

    #[inline(never)]
    fn other_binary(&mut self, op: Primitive, a: ExprId, b: ExprId) -> ExprId {
        let a = self.adapt(a, self.ty(b));
        let (ty, b) = (self.ty(a), self.adapt(b, self.ty(a)));
        let ty = match op.info().yields {
            _ if ty != self.ty(b) => return self.any_primitive(op, &[a, b]),
            Yields::Widest | Yields::Same | Yields::First => ty,
            Yields::Mask => ty.with_scalar(Scalar::Bool),
            _ => return self.any_primitive(op, &[a, b]),
        };
        self.simplify(op, &[a, b], ty).unwrap_or_else(|| self.typed_primitive(op, Operands::new(&[a, b]), ty))
    }

    /// Applies an instruction whose type follows from its operands.
    #[inline]
    pub(in crate::link) fn primitive(&mut self, op: Primitive, operands: &[ExprId]) -> ExprId {
        let common = match *operands {
            [a] => self.float_primitive(op, [a]),
            [a, b] => return self.binary(op, a, b),
            [a, b, c] if op == Primitive::Mix && self.ty(a) == self.ty(b) && !self.ty(a).is_scalar() => {
                self.float_primitive(op, [a, b, c])
            }
            _ => None,
        };
        common.unwrap_or_else(|| self.any_primitive(op, operands))
    }

    /// Most of any shader computes floats from unknown floats, with nothing to adapt, widen, fold or bound.
    #[inline(always)]
    fn float_primitive<const N: usize>(&mut self, op: Primitive, operands: [ExprId; N]) -> Option<ExprId> {
        let (first, last) = (&self.module[operands[0]], &self.module[operands[N - 1]]);
        let is_known = first.facts.low == first.facts.high && last.facts.low == last.facts.high;
        if is_known || !first.ty.is_float() || !last.ty.is_float() || op.is_derivative() {
            return None;
        }
        let ty = match op.info().yields {
            Yields::Widest => wider(first.ty, last.ty),
            Yields::First | Yields::Same if first.ty == last.ty => first.ty,
            Yields::Lane if first.ty.is_vector() => Ty::F32,
            Yields::Mask if first.ty == last.ty => first.ty.with_scalar(Scalar::Bool),
            _ => return None,
        };
        let facts = match operands[..] {
            [_] => first.facts,
            [_, middle, _] => first.facts.with(self.facts(middle)).with(last.facts),
            _ => first.facts.with(last.facts),
        };
        let facts = facts.derived(cost(op)).within((0, if ty.is_float() { u32::MAX } else { 1 }));
        Some(self.add(Expr { kind: ExprKind::Primitive(op, Operands::new(&operands)), ty, facts }))
    }

    /// As [`Self::float_primitive`], for the four operators on scalars and vectors, which need no table.
    #[inline(always)]
    pub(in crate::link) fn float_arithmetic(&mut self, op: Primitive, a: ExprId, b: ExprId) -> Option<ExprId> {
        let (first, second) = (&self.module[a], &self.module[b]);
        let ty = Ty(first.ty.0.max(second.ty.0));
        if ty.0 > Ty::VEC4.0 || (first.facts.low == first.facts.high && second.facts.low == second.facts.high) {
            return None;
        }
        let facts = first.facts.with(second.facts).derived(1).within((0, u32::MAX));
        Some(self.add(Expr { kind: ExprKind::Primitive(op, Operands::new(&[a, b])), ty, facts }))
    }

    /// `a op literal`, in `a`'s type.
    pub(in crate::link) fn with_literal(&mut self, op: Primitive, a: ExprId, bits: u32) -> ExprId {
        let b = self.literal(self.ty(a).lane(), bits);
        self.binary(op, a, b)
    }

    fn any_primitive(&mut self, op: Primitive, operands: &[ExprId]) -> ExprId {
        let (mut first, mut widest, mut is_mixed, mut untyped) =
            (self.ty(operands[0]), self.ty(operands[0]), false, false);
        for &operand in operands {
            let operand = &self.module[operand];
            (widest, is_mixed, untyped) =
                (wider(widest, operand.ty), is_mixed | (operand.ty != first), untyped | operand.facts.is_untyped());
        }
        let (mut operands, yields) = (Operands::new(operands), op.info().yields);
        if untyped {
            let model = operands
                .iter()
                .find(|&&operand| !self.facts(operand).is_untyped())
                .map_or(Ty::I32, |&typed| self.ty(typed));
            operands.iter_mut().for_each(|operand| *operand = self.adapt(*operand, model));
            return self.any_primitive(op, &operands);
        }
        if is_mixed && widest.is_vector() {
            let widened = match (yields, op) {
                (Yields::Same | Yields::Mask, _) => operands.len(),
                (_, Primitive::Mix | Primitive::Select) => 2,
                _ => 0,
            };
            operands[..widened].iter_mut().for_each(|operand| *operand = self.widen(*operand, widest.lanes()));
            first = self.ty(operands[0]);
        }
        let ty = match yields {
            Yields::Widest | Yields::Same => widest,
            Yields::First | Yields::Given => first,
            Yields::Mask => widest.with_scalar(Scalar::Bool),
            Yields::Lane => first.lane(),
            Yields::Signed => first.with_scalar(Scalar::I32),
            Yields::Word => Ty::U32,
            Yields::Floats(lanes) => Ty::vector(Scalar::F32, lanes.into()),
        };
        self.simplify(op, &operands, ty).unwrap_or_else(|| self.typed_primitive(op, operands, ty))
    }

    #[inline]
    fn typed_primitive(&mut self, op: Primitive, operands: Operands, ty: Ty) -> ExprId {
        let first = &self.module[operands[0]];
        let (source, mut facts, mut known) = (first.ty, first.facts, first.known().is_some());
        for &operand in &operands[1..] {
            let operand = &self.module[operand];
            (facts, known) = (facts.with(operand.facts), known & operand.known().is_some());
        }
        let all_literal = facts.is_literal();
        facts = facts.derived(cost(op));
        if op.is_derivative() {
            facts.reads |= Facts::NEIGHBOURS;
            self.effects.reads |= Facts::NEIGHBOURS;
        }
        let each = || core::array::from_fn(|index| self.facts(operands[index.min(operands.len() - 1)]));
        let bounds =
            match known.then(|| fold::evaluate(op, source.scalar(), ty, each().map(|facts| facts.low))).flatten() {
                // Arithmetic on named constants keeps their names in the output.
                Some(bits) if all_literal || ty == Ty::BOOL => return self.literal(ty, bits),
                Some(bits) => (bits, bits),
                None => fold::bounds(op, source.scalar(), ty, each),
            };
        self.add(Expr { kind: ExprKind::Primitive(op, operands), ty, facts: facts.within(bounds) })
    }

    /// Removes what a person would not write, and what neither language allows on a scalar.
    #[inline]
    fn simplify(&mut self, op: Primitive, operands: &[ExprId], ty: Ty) -> Option<ExprId> {
        use Primitive::*;
        let is = |expr: ExprId, bits| self.module[expr].kind == ExprKind::Literal(bits);
        match (op, operands) {
            (Add | Sub, &[a, b]) if ty.is_integer() && is(b, 0) => Some(a),
            (Add, &[a, b]) if ty.is_integer() && is(a, 0) => Some(b),
            (Mul | Div, &[a, b]) if ty.is_integer() && is(b, 1) => Some(a),
            (And | Or, &[a, b]) => {
                let neutral = u32::from(op == And);
                match (self.known(a), self.known(b)) {
                    (Some(bits), _) => Some(if bits == neutral { b } else { a }),
                    (_, Some(bits)) => Some(if bits == neutral { a } else { b }),
                    _ => None,
                }
            }
            (Not, &[a]) => match self.module[a].kind {
                ExprKind::Primitive(Not, inner) => Some(inner[0]),
                // Floats are left alone: with a NaN, `!(a < b)` is not `a >= b`.
                ExprKind::Primitive(test, inner) if matches!(test, Eq | Ne) || self.ty(inner[0]).is_integer() => {
                    let opposite = [(Eq, Ne), (Ne, Eq), (Lt, Ge), (Ge, Lt), (Gt, Le), (Le, Gt)]
                        .into_iter()
                        .find(|pair| pair.0 == test)?;
                    Some(self.typed_primitive(opposite.1, inner, ty))
                }
                _ => None,
            },
            // The tag of an `Option` that was made from a condition.
            (Eq | Ne, &[a, b])
                if let Some(bits @ 0..=1) = self.known(b)
                    && self.ty(a) == Ty::U32
                    && let ExprKind::Primitive(Convert, holds) = self.module[self.cheap_value_of(a)].kind
                    && self.ty(holds[0]) == Ty::BOOL =>
            {
                Some(if (op == Eq) == (bits == 1) { holds[0] } else { self.unary(Not, holds[0]) })
            }
            (Any | All, &[a]) if self.ty(a).is_scalar() => Some(a),
            (Any, &[a]) if self.facts(a).is_literal() => Some(self.boolean(self.facts(a).high != 0)),
            (All, &[a]) if self.facts(a).is_literal() => Some(self.boolean(self.facts(a).low != 0)),
            (Lt | Le | Gt | Ge | Eq | Ne, &[a, b]) if ty == Ty::BOOL && self.ty(a).is_integer() => {
                fold::decide(op, self.ty(a).scalar(), self.trusted(a), self.trusted(b)).map(|holds| self.boolean(holds))
            }
            (Min | Max, &[a, b]) if ty.is_integer() && self.ty(a) == self.ty(b) => {
                let rises = |a, b| fold::decide(Le, ty.scalar(), self.trusted(a), self.trusted(b)) == Some(true);
                let (low, high) = [(a, b), (b, a)].into_iter().find(|&(low, high)| rises(low, high))?;
                Some(if op == Min { low } else { high })
            }
            (Dot, &[a, b]) if self.ty(a).is_scalar() => Some(self.binary(Mul, a, b)),
            (Select, &[if_false, if_true, mask]) if self.ty(mask).is_scalar() => {
                Some(self.choose(mask, if_true, if_false))
            }
            _ => None,
        }
    }

    /// The bounds that may remove a test. A rewrite can change any value but a constant, and the test would be missed.
    fn trusted(&self, expr: ExprId) -> Facts {
        if self.module.is_editable && self.known(expr).is_none() { Facts::UNKNOWN } else { self.facts(expr) }
    }

    /// What a temporary was given, if that cannot change and is a test or less to compute again. Otherwise `expr`.
    fn cheap_value_of(&self, expr: ExprId) -> ExprId {
        const MAX_COST: u8 = 6;
        let is_temporary =
            matches!(self.module[expr].kind, ExprKind::Variable(variable) if self.module[variable].anonymous);
        let value = self.module.definition(expr).filter(|_| is_temporary);
        value.filter(|&value| self.facts(value).reads == 0 && self.facts(value).cost <= MAX_COST).unwrap_or(expr)
    }

    /// `condition ? a : b`. Only the chosen one needs to be evaluated.
    pub(in crate::link) fn choose(&mut self, condition: ExprId, a: ExprId, b: ExprId) -> ExprId {
        let ty = self.ty(a);
        if let Some(bits) = self.known(condition) {
            return if bits != 0 { a } else { b };
        }
        if !ty.is_numeric() {
            return self.choose_composite(condition, a, b);
        }
        if ty == Ty::BOOL {
            match (self.known(a), self.known(b)) {
                (_, Some(0)) => return self.binary(Primitive::And, condition, a),
                (Some(1), _) => return self.binary(Primitive::Or, condition, b),
                (Some(_), _) => {
                    let negated = self.unary(Primitive::Not, condition);
                    return self.binary(Primitive::And, negated, b);
                }
                _ => {}
            }
        }
        let either = self.facts(a).with(self.facts(b));
        // SPIR-V has to branch for a matrix.
        let facts = either
            .with(self.facts(condition))
            .derived(if ty.is_matrix() { u8::MAX } else { 1 })
            .within((either.low, either.high));
        self.add(Expr { kind: ExprKind::Primitive(Primitive::Choose, Operands::new(&[condition, a, b])), ty, facts })
    }

    /// Converts each lane as the GPU does.
    pub(in crate::link) fn convert(&mut self, expr: ExprId, scalar: Scalar) -> ExprId {
        let (from, to) = (self.ty(expr), self.ty(expr).with_scalar(scalar));
        match self.module[expr].kind {
            _ if from == to && !self.facts(expr).is_untyped() => expr,
            // Between integers nothing is lost, and `bool` has only 0 and 1.
            ExprKind::Primitive(Primitive::Convert, inner) if from.is_integer() => match self.ty(inner[0]) {
                source if source.scalar() == Scalar::Bool || (source.is_integer() && to.is_integer()) => {
                    self.convert(inner[0], scalar)
                }
                _ => self.typed_primitive(Primitive::Convert, Operands::new(&[expr]), to),
            },
            _ => self.typed_primitive(Primitive::Convert, Operands::new(&[expr]), to),
        }
    }

    /// Reinterprets each lane's bits.
    pub(in crate::link) fn bitcast(&mut self, expr: ExprId, scalar: Scalar) -> ExprId {
        let (from, to) = (self.ty(expr), self.ty(expr).with_scalar(scalar));
        if from == to || (from.is_integer() && to.is_integer()) {
            return self.convert(expr, scalar);
        }
        self.typed_primitive(Primitive::Bitcast, Operands::new(&[expr]), to)
    }
}

/// The type of a product or sum. A vector outranks a matrix, which outranks a scalar.
#[inline]
fn wider(a: Ty, b: Ty) -> Ty {
    if a.is_scalar() && !b.is_scalar() || b.is_vector() { b } else { a }
}

#[inline]
fn cost(op: Primitive) -> u8 {
    if matches!(op.info().glsl, GlslSpelling::Call(_)) { 3 } else { 1 }
}
