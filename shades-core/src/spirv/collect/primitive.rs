//! Primitives. Most are one row of their table; the rest need operands widened, or a branch.

use super::Collector;
use crate::few::Each;
use crate::graph::{Primitive, Scalar, SpirvSpelling, Yields};
use crate::ir::{ExprId, Operands, Ty};
use crate::spirv::words::{Class, Id};
use crate::target::Spirv;
use spirv::{Op, SelectionControl};

/// Every expression is safe to evaluate. Up to this cost, doing so is cheaper than branching around it.
pub(super) const MAX_EAGER_COST: u8 = 12;

impl Collector<'_> {
    #[inline(never)]
    pub(super) fn primitive(&mut self, op: Primitive, operands: &Operands, ty: Ty) -> Id {
        let (info, first) = (op.info(), self.module[operands[0]].ty);
        match (&info.spirv, &**operands) {
            (SpirvSpelling::Core(ops), &[a, b]) if first == self.module[b].ty && !first.is_matrix() => {
                let (operands, ty) = ([self.value(a), self.value(b)], self.ty(ty));
                self.compute(ops[first.scalar() as usize], ty, operands)
            }
            (SpirvSpelling::Extended(ops), &[a]) => {
                let operands = [self.import(), ops[first.scalar() as usize] as u32, self.value(a)];
                let ty = self.ty(ty);
                self.compute(Op::ExtInst, ty, operands)
            }
            (SpirvSpelling::Special, _) => self.special(op, operands, ty),
            _ if op == Primitive::Mul && ty.is_float() => self.product(operands, ty),
            _ => self.general(op, operands, ty),
        }
    }

    #[inline(never)]
    fn general(&mut self, op: Primitive, operands: &[ExprId], ty: Ty) -> Id {
        let (info, scalar) = (op.info(), self.module[operands[0]].ty.scalar() as usize);
        let spreads = info.yields == Yields::Widest || matches!(op, Primitive::Shl | Primitive::Shr);
        let (lanes, mut values) = (if spreads { ty.lanes() } else { 1 }, [0; 5]);
        operands.iter().zip(&mut values[2..]).for_each(|(&operand, value)| *value = self.widened(operand, lanes));
        let (values, of_type) = (&mut values[..2 + operands.len()], self.ty(ty));
        match info.spirv {
            SpirvSpelling::Core(ops) if ty.is_matrix() && op != Primitive::Transpose => {
                self.by_columns(ops[0], operands, &values[2..], ty)
            }
            SpirvSpelling::Core(ops) => self.out.compute_many(ops[scalar], of_type, &values[2..]),
            SpirvSpelling::Extended(ops) => {
                values[0] = self.import();
                values[1] = ops[scalar] as u32;
                self.out.compute_many(Op::ExtInst, of_type, values)
            }
            SpirvSpelling::Special => unreachable!("the caller has dealt with these"),
        }
    }

    #[inline]
    fn import(&mut self) -> Id {
        *self.import.get_or_insert_with(|| self.out.ids.add(Class::Import))
    }

    /// A product of floats that differ in shape, or of matrices.
    fn product(&mut self, operands: &[ExprId], ty: Ty) -> Id {
        let (mut a, mut b) = (operands[0], operands[1]);
        if self.module[a].ty.is_scalar() {
            (a, b) = (b, a);
        }
        let (left, right) = (self.module[a].ty, self.module[b].ty);
        let op = match (left.is_matrix(), right.is_matrix(), right.is_scalar()) {
            (true, true, _) => Op::MatrixTimesMatrix,
            (true, _, true) => Op::MatrixTimesScalar,
            (true, ..) => Op::MatrixTimesVector,
            (_, true, _) => Op::VectorTimesMatrix,
            _ => Op::VectorTimesScalar,
        };
        let (operands, ty) = ([self.value(a), self.value(b)], self.ty(ty));
        self.compute(op, ty, operands)
    }

    fn by_columns(&mut self, op: Op, operands: &[ExprId], values: &[Id], ty: Ty) -> Id {
        let (column, mut columns) = (self.ty(Ty::vector(Scalar::F32, ty.lanes())), [0; 4]);
        for position in 0..ty.lanes() {
            let mut parts = [0; 2];
            for ((part, &value), &operand) in parts.iter_mut().zip(values).zip(operands) {
                *part = if self.module[operand].ty.is_matrix() {
                    self.compute(Op::CompositeExtract, column, [value, position])
                } else {
                    value
                };
            }
            columns[position as usize] = self.out.compute_many(op, column, &parts[..values.len()]);
        }
        let matrix = self.ty(ty);
        self.out.compute_many(Op::CompositeConstruct, matrix, &columns[..ty.lanes() as usize])
    }

    #[inline(never)]
    fn special(&mut self, op: Primitive, operands: &[ExprId], ty: Ty) -> Id {
        let is_eager =
            !ty.is_matrix() && operands[1..].iter().all(|&operand| self.module[operand].facts.cost <= MAX_EAGER_COST);
        let of_type = self.ty(ty);
        match (op, operands) {
            (Primitive::And | Primitive::Or, &[a, b]) if is_eager => {
                let operands = [self.value(a), self.value(b)];
                self.compute(if op == Primitive::And { Op::LogicalAnd } else { Op::LogicalOr }, of_type, operands)
            }
            (Primitive::And, &[a, b]) => self.branch_for_value(a, [Some(b), None], of_type),
            (Primitive::Or, &[a, b]) => self.branch_for_value(a, [None, Some(b)], of_type),
            (Primitive::Choose, &[condition, a, b]) if is_eager => {
                // Before SPIR-V 1.4 a vector needs a condition for each lane.
                let lanes = if self.version < Spirv::Vulkan1_2 { ty.lanes() } else { 1 };
                let operands = [self.widened(condition, lanes), self.value(a), self.value(b)];
                self.compute(Op::Select, of_type, operands)
            }
            (Primitive::Choose, &[condition, a, b]) => self.branch_for_value(condition, [Some(a), Some(b)], of_type),
            (Primitive::Select, &[if_false, if_true, mask]) => {
                let operands = [self.value(mask), self.value(if_true), self.value(if_false)];
                self.compute(Op::Select, of_type, operands)
            }
            (Primitive::ArrayLength, &[buffer]) => {
                let block = self.pointer_to(self.module.root(buffer).expect("a buffer is a variable"));
                self.compute(Op::ArrayLength, of_type, [block, self.fixed_part(buffer).map_or(0, |(_, member)| member)])
            }
            _ => {
                let value = self.value(operands[0]);
                self.convert(value, self.module[operands[0]].ty, ty.scalar())
            }
        }
    }

    /// Evaluates one of two arms. A missing arm gives the condition itself.
    fn branch_for_value(&mut self, condition: ExprId, arms: [Option<ExprId>; 2], ty: Id) -> Id {
        let condition = self.value(condition);
        let (start, merge) = (self.block.unwrap_or(0), self.id(Class::Label));
        let labels = arms.map(|arm| arm.map_or(merge, |_| self.id(Class::Label)));
        self.emit(Op::SelectionMerge, [merge, SelectionControl::NONE.bits()]);
        self.emit(Op::BranchConditional, [condition, labels[0], labels[1]]);
        let [(a, from_a), (b, from_b)] = [0, 1].each(|side| match arms[side] {
            None => (condition, start),
            Some(arm) => {
                self.begin(labels[side]);
                let incoming = (self.value(arm), self.block.unwrap_or(0));
                self.go_to(merge);
                incoming
            }
        });
        self.begin(merge);
        let result = self.id(Class::Phi);
        self.emit(Op::Phi, [ty, result, a, from_a, b, from_b]);
        result
    }

    pub(super) fn convert(&mut self, value: Id, from: Ty, scalar: Scalar) -> Id {
        let to = from.with_scalar(scalar);
        let ty = self.ty(to);
        let op = match (from.scalar(), scalar) {
            (Scalar::Bool, _) => {
                let one = if scalar == Scalar::F32 { 1_f32.to_bits() } else { 1 };
                let operands = [value, self.splat_constant(to, one), self.splat_constant(to, 0)];
                return self.compute(Op::Select, ty, operands);
            }
            (source, Scalar::Bool) => {
                let zero = self.splat_constant(from, 0);
                return self.compute(
                    if source == Scalar::F32 { Op::FUnordNotEqual } else { Op::INotEqual },
                    ty,
                    [value, zero],
                );
            }
            (Scalar::F32, Scalar::I32) => Op::ConvertFToS,
            (Scalar::F32, _) => Op::ConvertFToU,
            (Scalar::I32, Scalar::F32) => Op::ConvertSToF,
            (_, Scalar::F32) => Op::ConvertUToF,
            _ => Op::Bitcast,
        };
        self.compute(op, ty, [value])
    }
}
