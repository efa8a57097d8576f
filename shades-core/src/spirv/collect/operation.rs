//! The operations through which invocations work together.

use super::Collector;
use crate::few::Each;
use crate::graph::{AtomicOp, Barrier, Operation, Scalar, SubgroupOp};
use crate::ir::{ExprId, Run, Ty};
use crate::spirv::words::Id;
use spirv::{Decoration, MemorySemantics, Op, Scope};

impl Collector<'_> {
    /// The id means nothing if the type has no data.
    #[inline(never)]
    pub(super) fn gpu_operation(&mut self, operation: Operation, operands: Run, ty: Ty) -> Id {
        match operation {
            Operation::Texture(op) => self.texture(op, operands, ty),
            Operation::Atomic(op) => self.atomic(op, self.module.list(operands), ty),
            Operation::Subgroup(op) => self.subgroup(op, self.module.list(operands), ty),
            Operation::Barrier(barrier) => {
                let mut semantics = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY;
                semantics
                    .set(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY, barrier == Barrier::Storage);
                let [scope, semantics] =
                    [Scope::Workgroup as u32, semantics.bits()].each(|it| self.scalar(Ty::U32, it));
                self.emit(Op::ControlBarrier, [scope, scope, semantics]);
                scope
            }
        }
    }

    /// Without this, a barrier need not show what was written to a buffer or image.
    pub(super) fn decorate_if_coherent(&mut self, variable: Id) {
        if self.module.memory.is_coherent {
            self.decorate([variable, Decoration::Coherent as u32]);
        }
    }

    fn atomic(&mut self, op: AtomicOp, operands: &[ExprId], ty: Ty) -> Id {
        let mut values = [0; 2];
        values.iter_mut().zip(&operands[1..]).for_each(|(value, &operand)| *value = self.value(operand));
        let root = self.module.root(operands[0]).expect("an atomic is part of a variable");
        let scope = if self.module.memory.is_in_workgroup(root) { Scope::Workgroup } else { Scope::Device };
        let [scope, relaxed] = [scope as u32, MemorySemantics::RELAXED.bits()].each(|it| self.scalar(Ty::U32, it));
        let ((pointer, _), instruction) =
            (self.address(operands[0], root), op.info().spirv[usize::from(ty == Ty::U32)]);
        if op == AtomicOp::Store {
            self.emit(instruction, [pointer, scope, relaxed, values[0]]);
            return pointer;
        }
        let ty = self.ty(ty);
        match op {
            AtomicOp::Load => self.compute(instruction, ty, [pointer, scope, relaxed]),
            AtomicOp::CompareExchange => {
                self.compute(instruction, ty, [pointer, scope, relaxed, relaxed, values[1], values[0]])
            }
            _ => self.compute(instruction, ty, [pointer, scope, relaxed, values[0]]),
        }
    }

    fn subgroup(&mut self, op: SubgroupOp, operands: &[ExprId], ty: Ty) -> Id {
        let (first, scope) = (self.operands.len(), self.scalar(Ty::U32, Scope::Subgroup as u32));
        self.operands.push(scope);
        self.operands.extend(op.info().among.map(|among| among as u32));
        for &operand in operands {
            let value = self.value(operand);
            self.operands.push(value);
        }
        let (instruction, ty) = (op.info().spirv[(ty.scalar() as usize).min(Scalar::U32 as usize)], self.ty(ty));
        self.compute_pushed(instruction, ty, first)
    }
}
