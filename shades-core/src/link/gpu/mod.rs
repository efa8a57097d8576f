//! What a GPU has and Rust lacks: textures, images, atomics, workgroup memory, barriers and subgroups.

mod array;
mod atomic;
mod naga;
mod texel;
mod texture;
mod workgroup;

use super::value::{Place, UNKNOWN_RESOURCE, Val};
use super::{Flow, Linker};
use crate::graph::Operation;
use crate::ir::{Expr, ExprId, ExprKind, Facts, Reads, Stmt, Ty};

impl Linker {
    /// Takes the arguments off the operand stack.
    #[inline(never)]
    pub(super) fn operation(&mut self, operation: Operation, first: usize) -> Flow<Val> {
        let value = match operation {
            Operation::Texture(op) => self.texture_call(op, first),
            Operation::Atomic(op) => self.atomic(op, first),
            Operation::Subgroup(op) => self.with_values(first, |linker, operands| linker.subgroup(op, operands)),
            Operation::Barrier(barrier) => self.barrier(barrier),
        };
        self.operands.truncate(first);
        value.map(Val::Value)
    }

    /// The part of a resource that an operand refers to.
    fn resource_operand(&mut self, operand: usize) -> Flow<Place> {
        match self.peel(self.operands[operand]) {
            Val::Place(place) if self.is_global(place.read) && self.module.types.is_transient(self.ty(place.read)) => {
                Ok(place)
            }
            _ => self.unsupported(UNKNOWN_RESOURCE),
        }
    }

    /// `reads` is what may change its value, besides what its operands read.
    fn operation_on(&mut self, operation: Operation, operands: &[ExprId], ty: Ty, reads: Reads) -> ExprId {
        let (list, of_operands) = self.list(operands);
        let facts = Facts { reads: of_operands.reads | reads, cost: u8::MAX, ..Facts::UNKNOWN };
        self.add(Expr { kind: ExprKind::Operation(operation, list), ty, facts })
    }

    /// Runs an operation here and nowhere else, whether or not its result is used.
    fn perform(&mut self, operation: Operation, operands: &[ExprId], ty: Ty, written: Reads) -> ExprId {
        let effect = self.operation_on(operation, operands, ty, Facts::EFFECTS);
        let result = self.temporary("result", effect);
        if ty == Ty::UNIT {
            self.emit(Stmt::Evaluate(effect));
        }
        self.note_write(written);
        self.effects.writes |= written;
        self.fresh = (ty != Ty::UNIT).then_some(result);
        result
    }

    /// Runs `paths`, which hand their values to the function that they are given, and returns the last such value.
    fn assigned_by(
        &mut self,
        ty: Ty,
        initial: Option<ExprId>,
        paths: impl FnOnce(&mut Self, &dyn Fn(&mut Self, ExprId)) -> Flow<()>,
    ) -> Flow<ExprId> {
        let place = self.mutable("result", ty, initial).read;
        paths(self, &|linker, value| {
            if ty != Ty::UNIT {
                let value = linker.reclaim_call(value);
                linker.emit(Stmt::Assign(place, value));
            }
        })?;
        let Some(variable) = self.module.root(place) else { return Ok(place) };
        let result = self.read(variable, Facts::UNKNOWN);
        self.fresh = Some(result);
        Ok(result)
    }
}
