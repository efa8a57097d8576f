//! Workgroup memory, and the operations through which invocations work together.

use super::Printer;
use crate::graph::{AtomicOp, Barrier, Operation};
use crate::ir::{Run, StageMask, Ty};
use crate::target::Glsl;

impl Printer<'_> {
    pub(super) fn workgroup_variables(&mut self, mask: StageMask) {
        let (module, usage) = (self.module, self.usage);
        for &(variable, _) in module.memory.workgroup.iter().filter(|(own, _)| usage.variable(*own) & mask != 0) {
            let name = self.name_variable(variable, &[module[variable].name]);
            self.push("shared ");
            self.typed_name(module[variable].ty, name);
            self.push(";\n");
        }
    }

    #[inline(never)]
    pub(super) fn gpu_operation(&mut self, operation: Operation, operands: Run, ty: Ty) {
        let arguments = self.module.list(operands);
        match operation {
            Operation::Texture(op) => self.texture(op, operands),
            Operation::Atomic(op @ AtomicOp::Load) => {
                self.push(op.info().glsl);
                self.push("(");
                self.arguments(arguments);
                self.push(if ty == Ty::U32 { ", 0u)" } else { ", 0)" });
            }
            Operation::Atomic(op) => self.call(op.info().glsl, arguments),
            Operation::Subgroup(op) => self.call(op.info().glsl, arguments),
            // These versions say that `barrier` orders workgroup memory, and a second barrier takes time.
            Operation::Barrier(Barrier::Workgroup) if matches!(self.version, Glsl::Core460 | Glsl::Vulkan450) => {
                self.push("barrier()")
            }
            // This is always a statement of its own.
            Operation::Barrier(barrier) => {
                self.push(if barrier == Barrier::Workgroup {
                    "memoryBarrierShared();\n"
                } else {
                    "groupMemoryBarrier();\n"
                });
                self.start_line();
                self.push("barrier()");
            }
        }
    }
}
