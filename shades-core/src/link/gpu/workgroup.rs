//! Workgroup memory, barriers and subgroup operations.

use crate::graph::{Barrier, BuiltIn, EntryParam, Operation, Primitive, Scalar, ScopedHandle, StageKind, SubgroupOp};
use crate::interface::Layout;
use crate::ir::{BarrierSite, Counter, ExprId, Facts, Reader, Shape, Stmt, Ty};
use crate::link::value::{Place, Through, Val};
use crate::link::{Flow, Linker};
use crate::target::Feature;

/// A step from a variable towards one of its parts.
#[derive(Clone, Copy)]
enum Step {
    Member(usize),
    /// Any element of an array this long.
    Element(u32),
}

/// The invocations that share the work of clearing.
#[derive(Clone, Copy)]
struct Workgroup {
    index: ExprId,
    size: u32,
}

impl Linker {
    /// An entry point's `#[workgroup]` parameter.
    #[cold]
    pub(in crate::link) fn workgroup_variable(&mut self, declared: &'static EntryParam) -> Flow<Val> {
        let (name, described) = (declared.field.name, declared.field.ty);
        if !Layout::fits(described) {
            return self.limit("bytes of workgroup memory", i32::MAX as usize);
        }
        let ty = self.module.types.intern(described);
        let variable = self.variable(name, ty);
        self.module[variable].handle = ScopedHandle::Env(name);
        self.module.memory.workgroup.push((variable, described));
        let whole = self.read(variable, Facts { reads: Facts::MEMORY, cost: 1, ..Facts::UNKNOWN });
        Ok(self.refer(Through::Mutable, Val::Place(Place { read: whole })))
    }

    /// A GPU leaves workgroup memory as the last workgroup did, and Rust has no uninitialised values.
    #[cold]
    pub(in crate::link) fn clear_workgroup_memory(&mut self, size: u32) -> Flow<()> {
        let index = self.read_built_in(BuiltIn::LocalInvocationIndex);
        for (variable, _) in self.module.memory.workgroup.clone() {
            let whole = self.read(variable, Facts { reads: Facts::MEMORY, cost: 1, ..Facts::UNKNOWN });
            self.clear(Workgroup { index, size }, whole, self.ty(whole), &mut Vec::new())?;
        }
        self.barrier(Barrier::Workgroup).map(drop)
    }

    /// Clears all the parts of `whole` that `path` leads to, which have the type `ty`.
    fn clear(&mut self, workgroup: Workgroup, whole: ExprId, ty: Ty, path: &mut Vec<Step>) -> Flow<()> {
        self.spend(path.len() + 1)?;
        let types = &self.module.types;
        let parts: Vec<_> = match types.shape(ty) {
            _ if !types.has_data(ty) => return Ok(()),
            Shape::Atomic(integer) => return self.clear_each(workgroup, whole, integer, path),
            Shape::Array(element, len) => vec![(Step::Element(len), element)],
            _ if !types.has_array(ty) && !types.is_transient(ty) => return self.clear_each(workgroup, whole, ty, path),
            _ => types.members(ty).iter().enumerate().map(|(index, member)| (Step::Member(index), member.ty)).collect(),
        };
        for (step, part) in parts {
            path.push(step);
            self.nested(|linker| linker.clear(workgroup, whole, part, path))?;
            path.pop();
        }
        Ok(())
    }

    /// Numbers the parts that `path` leads to, and deals them out among the invocations.
    fn clear_each(&mut self, workgroup: Workgroup, whole: ExprId, ty: Ty, path: &[Step]) -> Flow<()> {
        let count: u32 = path.iter().map(|step| if let Step::Element(len) = step { *len } else { 1 }).product();
        let clear_one = |linker: &mut Self, number: ExprId| {
            let (mut part, mut inner) = (whole, count);
            for &step in path {
                part = match step {
                    Step::Member(index) => linker.member(part, index),
                    Step::Element(len) => {
                        let is_outermost = inner == count;
                        inner /= len;
                        let index = linker.with_literal(Primitive::Div, number, inner);
                        let index = if is_outermost { index } else { linker.with_literal(Primitive::Rem, index, len) };
                        linker.element(part, index)
                    }
                };
            }
            let zero = linker.zero(ty);
            linker.emit(Stmt::Assign(part, zero));
            Ok(())
        };
        if count == workgroup.size {
            return clear_one(self, workgroup.index);
        }
        if count < workgroup.size {
            let has_work = self.with_literal(Primitive::Lt, workgroup.index, count);
            return self.when(has_work, |linker| clear_one(linker, workgroup.index));
        }
        let variable = self.variable("i", Ty::U32);
        let number = self.read(variable, Facts::UNKNOWN);
        let (remains, next) = (
            self.with_literal(Primitive::Lt, number, count),
            self.with_literal(Primitive::Add, number, workgroup.size),
        );
        let (body, _) = self.block_of(|linker| {
            linker.declaration(variable, None);
            clear_one(linker, number)
        })?;
        self.emit(Stmt::Loop(Some(Counter { variable, first: workgroup.index, next }), Some(remains), body));
        Ok(())
    }

    /// `passes::check_barriers` sees to it that the whole workgroup gets here.
    pub(super) fn barrier(&mut self, barrier: Barrier) -> Flow<ExprId> {
        self.only_in(&[StageKind::Compute], "a barrier")?;
        let result = self.perform(Operation::Barrier(barrier), &[], Ty::UNIT, Facts::MEMORY);
        if let Some(&Stmt::Evaluate(expr)) = self.open.last() {
            let (file, line) = self.source_line();
            self.module.memory.barriers.push(BarrierSite { expr, file, line });
        }
        self.module.memory.is_coherent |= barrier == Barrier::Storage;
        Ok(result)
    }

    /// Its result depends on which invocations get here, so it must not move, as if it wrote something.
    pub(super) fn subgroup(&mut self, op: SubgroupOp, operands: &[ExprId]) -> Flow<ExprId> {
        self.only_in(&[StageKind::Fragment, StageKind::Compute], "a subgroup operation")?;
        if op == SubgroupOp::Elect && self.module.memory.reader != Reader::Driver {
            return self.elect_by_counting();
        }
        self.require(Feature::Subgroups)?;
        self.require(op.info().feature)?;
        let ty = match (op, operands) {
            (SubgroupOp::Ballot, _) => Ty::vector(Scalar::U32, 4),
            (_, [value, ..]) => self.ty(*value),
            _ => Ty::BOOL,
        };
        Ok(self.perform(Operation::Subgroup(op), operands, ty, Facts::NEIGHBOURS))
    }
}
