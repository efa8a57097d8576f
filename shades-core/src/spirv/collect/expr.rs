//! Expressions, other than primitives and the parts of variables.

use super::{Collector, UNSET};
use crate::ir::{ExprId, ExprKind, FunctionId, Run, Ty, VarId};
use crate::spirv::words::{Class, Id};
use spirv::Op;

impl Collector<'_> {
    #[inline(always)]
    pub(super) fn value(&mut self, id: ExprId) -> Id {
        match self.named_value(id) {
            Some(value) => value,
            None => self.evaluate(id),
        }
    }

    /// The value of a variable that is not in memory, once it has one.
    #[inline(always)]
    fn named_value(&self, id: ExprId) -> Option<Id> {
        match self.module[id].kind {
            ExprKind::Variable(variable) if self.values[variable.0 as usize] != UNSET => {
                Some(self.values[variable.0 as usize])
            }
            _ => None,
        }
    }

    /// Only jumps, so that the commonest expressions cost one stack frame.
    #[inline(never)]
    fn evaluate(&mut self, id: ExprId) -> Id {
        let expr = &self.module[id];
        match (expr.known(), &expr.kind) {
            (Some(bits), _) => self.scalar(expr.ty, bits),
            (_, ExprKind::Primitive(op, operands)) => self.primitive(*op, operands, expr.ty),
            _ => self.evaluate_other(id),
        }
    }

    #[inline(never)]
    fn evaluate_other(&mut self, id: ExprId) -> Id {
        let expr = &self.module[id];
        match &expr.kind {
            ExprKind::Primitive(..) => self.evaluate(id),
            &ExprKind::Swizzle(base, lanes) if !expr.ty.is_scalar() || self.named_value(base).is_some() => {
                self.swizzle(base, lanes, expr.ty)
            }
            ExprKind::Variable(_) | ExprKind::Member(..) | ExprKind::Swizzle(..) | ExprKind::Index(..) => self.read(id),
            ExprKind::Construct(parts) if !expr.facts.is_literal() => self.construct(*parts, expr.ty),
            ExprKind::Construct(_) | ExprKind::Literal(_) | ExprKind::Zero => self.constant(id),
            ExprKind::Operation(operation, operands) => self.gpu_operation(*operation, *operands, expr.ty),
            ExprKind::Call(function, args) => self.call(*function, *args, expr.ty),
        }
    }

    #[inline(never)]
    fn swizzle(&mut self, base: ExprId, lanes: [u8; 4], ty: Ty) -> Id {
        let (vector, of_type, [x, y, z, w]) = (self.value(base), self.ty(ty), lanes);
        let (x, y, z, w) = (x.into(), y.into(), z.into(), w.into());
        match ty.lanes() {
            1 => self.compute(Op::CompositeExtract, of_type, [vector, x]),
            2 => self.compute(Op::VectorShuffle, of_type, [vector, vector, x, y]),
            3 => self.compute(Op::VectorShuffle, of_type, [vector, vector, x, y, z]),
            _ => self.compute(Op::VectorShuffle, of_type, [vector, vector, x, y, z, w]),
        }
    }

    /// `expr` as `lanes` lanes, if it is a scalar.
    #[inline]
    pub(super) fn widened(&mut self, expr: ExprId, lanes: u32) -> Id {
        let node = &self.module[expr];
        if lanes == 1 || !node.ty.is_scalar() {
            return self.value(expr);
        }
        let ty = Ty::vector(node.ty.scalar(), lanes);
        match node.known() {
            Some(bits) => self.splat_constant(ty, bits),
            None => {
                let (lane, ty) = (self.value(expr), self.ty(ty));
                self.out.compute_many(Op::CompositeConstruct, ty, &[lane; 4][..lanes as usize])
            }
        }
    }

    #[inline(never)]
    fn construct(&mut self, parts: Run, ty: Ty) -> Id {
        let (parts, first) = (self.module.list(parts), self.operands.len());
        if let (&[lane], true) = (parts, ty.is_vector()) {
            return self.widened(lane, ty.lanes());
        }
        for &part in parts {
            let part = self.value(part);
            self.operands.push(part);
        }
        let ty = self.ty(ty);
        self.compute_pushed(Op::CompositeConstruct, ty, first)
    }

    #[inline(never)]
    fn call(&mut self, function: FunctionId, args: Run, ty: Ty) -> Id {
        let (module, first, mut copies) = (self.module, self.operands.len(), Vec::new());
        self.operands.push(Class::Function.id(function.0));
        for (&arg, param) in module.list(args).iter().zip((module[function].params.start..).map(VarId)) {
            let operand = match module[arg].kind {
                _ if !module[param].inout => self.value(arg),
                ExprKind::Variable(whole) => self.pointer_to(whole),
                // Only a whole variable can be passed by pointer.
                _ => {
                    let (value, copy) = (self.value(arg), self.local(module[arg].ty));
                    self.emit(Op::Store, [copy, value]);
                    copies.push((arg, copy));
                    copy
                }
            };
            self.operands.push(operand);
        }
        let ty = self.ty(ty);
        let result = self.compute_pushed(Op::FunctionCall, ty, first);
        for (place, copy) in copies {
            let ty = self.ty(module[place].ty);
            let value = self.compute(Op::Load, ty, [copy]);
            self.store(place, value);
        }
        result
    }
}
