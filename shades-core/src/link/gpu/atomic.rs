//! Atomic operations.

use crate::graph::{AtomicOp, Operation};
use crate::ir::{ExprId, Facts, Shape, Ty};
use crate::link::value::UNKNOWN_RESOURCE;
use crate::link::{Flow, Linker};

const ONLY_RELAXED: &str = "a GPU's atomics are relaxed: write `Ordering::Relaxed` in the call, \
    and order other accesses with `workgroup_barrier()` or `storage_barrier()`";

impl Linker {
    /// Out of bounds nothing happens, and the result is 0. An exchange seems to succeed, so that a loop around it ends.
    pub(super) fn atomic(&mut self, op: AtomicOp, first: usize) -> Flow<ExprId> {
        let place = self.resource_operand(first)?;
        let Shape::Atomic(integer) = self.module.types.shape(self.ty(place.read)) else {
            return self.unsupported(UNKNOWN_RESOURCE);
        };
        let target = self.target(place);
        let mut operands = vec![target.write];
        for operand in first + 1..self.operands.len() {
            let value = self.value(self.operands[operand])?;
            if self.ty(value).is_numeric() {
                let value = self.adapt(value, integer);
                operands.push(if target.guard.is_some() { self.share(value) } else { value });
            } else if self.facts(value).high != 0 {
                // The tag of `Relaxed` is 0.
                return self.unsupported(ONLY_RELAXED);
            }
        }
        let ty = if op == AtomicOp::Store { Ty::UNIT } else { integer };
        let perform = |linker: &mut Self| linker.perform(Operation::Atomic(op), &operands, ty, Facts::MEMORY);
        let Some(guard) = target.guard else { return Ok(perform(self)) };
        let otherwise = if op == AtomicOp::CompareExchange { operands[1] } else { self.zero(ty) };
        self.assigned_by(ty, Some(otherwise), |linker, deliver| {
            linker.when(guard, |linker| {
                let found = perform(linker);
                deliver(linker, found);
                Ok(())
            })
        })
    }
}
