//! Variables and their parts: pointers for those in memory, and plain values for the rest.

use super::types::Form;
use super::{Collector, UNSET};
use crate::graph::{Direction, Scalar, ScopedHandle};
use crate::ir::{ExprId, ExprKind, Shape, Ty, VarId};
use crate::spirv::words::{Class, Id, instruction};
use spirv::{Op, StorageClass};

impl Collector<'_> {
    /// The variable that `expr` is read from through a pointer, if it is.
    #[inline]
    fn memory_root(&self, mut expr: ExprId) -> Option<VarId> {
        loop {
            let node = &self.module[expr];
            match node.kind {
                ExprKind::Member(base, _) | ExprKind::Index(base, _) => expr = base,
                ExprKind::Swizzle(base, _) if node.ty.is_scalar() => expr = base,
                ExprKind::Variable(variable) => {
                    let declared = &self.module[variable];
                    return (declared.in_memory || matches!(declared.handle, ScopedHandle::Env(_))).then_some(variable);
                }
                _ => return None,
            }
        }
    }

    /// Reads a variable, member, element or lane.
    #[inline(never)]
    pub(super) fn read(&mut self, id: ExprId) -> Id {
        let expr = &self.module[id];
        if let Some(root) = self.memory_root(id) {
            let (pointer, form) = self.address(id, root);
            let ty = self.ty_in(expr.ty, form);
            let stored = self.compute(Op::Load, ty, [pointer]);
            return self.restore(stored, expr.ty, form, None);
        }
        match expr.kind {
            ExprKind::Variable(constant) => {
                let ScopedHandle::Global(index) = self.module[constant].handle else {
                    unreachable!("any other variable has its value")
                };
                self.values[constant.0 as usize] = self.named_constant(index);
                self.values[constant.0 as usize]
            }
            _ => self.extract(id),
        }
    }

    fn extract(&mut self, id: ExprId) -> Id {
        let (expr, first) = (&self.module[id], self.operands.len());
        match (self.fixed_part(id), expr.kind) {
            (Some((base, position)), _) if self.fixed_part(base).is_none() => {
                let (whole, ty) = (self.value(base), self.ty(expr.ty));
                self.compute(Op::CompositeExtract, ty, [whole, position])
            }
            (None, ExprKind::Index(base, index)) => {
                let (operands, ty) = ([self.value(base), self.value(index)], self.ty(expr.ty));
                self.compute(Op::VectorExtractDynamic, ty, operands)
            }
            _ => {
                self.push_fixed_path(id);
                let ty = self.ty(expr.ty);
                self.compute_pushed(Op::CompositeExtract, ty, first)
            }
        }
    }

    /// The base of `expr`, and its position in that, if it is one fixed part of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fixed_part(&self, expr: ExprId) -> Option<(ExprId, u32)> {
        match self.module[expr].kind {
            ExprKind::Member(base, index) => {
                Some((base, self.module.types.members(self.module[base].ty)[index as usize].position?))
            }
            ExprKind::Swizzle(base, lanes) if self.module[expr].ty.is_scalar() => Some((base, lanes[0].into())),
            ExprKind::Index(base, index) => Some((base, self.module[index].known()?)),
            _ => None,
        }
    }

    /// Pushes a value and the positions that lead from it to `expr`.
    fn push_fixed_path(&mut self, expr: ExprId) {
        let operand = match self.fixed_part(expr) {
            Some((base, position)) => {
                self.push_fixed_path(base);
                position
            }
            None => self.value(expr),
        };
        self.operands.push(operand);
    }

    #[inline]
    pub(super) fn pointer_to(&mut self, variable: VarId) -> Id {
        match self.pointers[variable.0 as usize] {
            UNSET => self.global_variable(variable),
            pointer => pointer,
        }
    }

    pub(super) fn address(&mut self, place: ExprId, root: VarId) -> (Id, Form) {
        let (pointer, (class, form), first) = (self.pointer_to(root), self.storage(root), self.operands.len());
        if form.is_none() && matches!(self.module[place].kind, ExprKind::Variable(_)) {
            return (pointer, form);
        }
        self.operands.push(pointer);
        if let Some(position) = form.and_then(|_| self.block_member(root)) {
            let member = self.scalar(Ty::U32, position);
            self.operands.push(member);
        }
        self.push_indices(place);
        let pointee = self.ty_in(self.module[place].ty, form);
        let ty = self.pointer(class, pointee);
        (self.compute_pushed(Op::AccessChain, ty, first), form)
    }

    fn push_indices(&mut self, place: ExprId) {
        let index = match (self.fixed_part(place), self.module[place].kind) {
            (Some((base, position)), _) => {
                self.push_indices(base);
                self.scalar(Ty::U32, position)
            }
            (_, ExprKind::Index(base, index)) => {
                self.push_indices(base);
                self.value(index)
            }
            _ => return,
        };
        self.operands.push(index);
    }

    pub(super) fn store(&mut self, place: ExprId, value: Id) {
        let root = self.module.root(place).expect("a place is part of a variable");
        let (pointer, form) = self.address(place, root);
        let stored = self.restore(value, self.module[place].ty, None, form);
        self.emit(Op::Store, [pointer, stored]);
    }

    /// Rebuilds a value that is stored one way as the other.
    #[inline]
    fn restore(&mut self, value: Id, ty: Ty, from: Form, to: Form) -> Id {
        if from == to || self.ty_in(ty, from) == self.ty_in(ty, to) { value } else { self.rebuild(value, ty, from, to) }
    }

    #[inline(never)]
    fn rebuild(&mut self, value: Id, ty: Ty, from: Form, to: Form) -> Id {
        if ty.is_numeric() {
            return if to.is_none() {
                self.convert(value, ty.with_scalar(Scalar::U32), Scalar::Bool)
            } else {
                self.convert(value, ty, Scalar::U32)
            };
        }
        let (types, first) = (&self.module.types, self.operands.len());
        let (element, len) = if let Shape::Array(element, len) = types.shape(ty) {
            (element, len.min(u16::MAX.into()))
        } else {
            (ty, 0)
        };
        for (position, part) in
            (0..).zip((0..len).map(|_| element).chain(types.data_members(ty).map(|member| member.ty)))
        {
            if self.out.overflowed || self.out.ids.count(Class::Result) > crate::spirv::MAX_BOUND {
                break;
            }
            let of_part = self.ty_in(part, from);
            let extracted = self.compute(Op::CompositeExtract, of_part, [value, position]);
            let restored = self.restore(extracted, part, from, to);
            self.operands.push(restored);
        }
        let ty = self.ty_in(ty, to);
        self.compute_pushed(Op::CompositeConstruct, ty, first)
    }

    /// A new variable of the current function.
    pub(super) fn local(&mut self, ty: Ty) -> Id {
        let pointee = self.ty(ty);
        let (pointer, id) = (self.pointer(StorageClass::Function, pointee), self.id(Class::Result));
        instruction(&mut self.out.sections.locals, Op::Variable, [pointer, id, StorageClass::Function as u32]);
        id
    }

    pub(super) fn declare(&mut self, variable: VarId, value: Option<Id>) {
        match value {
            Some(value) if !self.module[variable].in_memory => self.values[variable.0 as usize] = value,
            _ => {
                let pointer = self.local(self.module[variable].ty);
                self.pointers[variable.0 as usize] = pointer;
                value.into_iter().for_each(|value| self.emit(Op::Store, [pointer, value]));
            }
        }
    }

    /// Inputs never change, so `main` reads each once, at its start. Arrays are read in parts, where they are used.
    pub(super) fn load_inputs(&mut self) {
        let (module, stage) = (self.module, self.stage);
        let built_ins = stage.built_ins.iter().filter(|own| own.access.direction == Direction::In);
        for input in stage.inputs.iter().map(|input| input.variable).chain(built_ins.map(|own| own.variable)) {
            if self.usage.variable(input) != 0 && !module[input].in_memory {
                let (pointer, ty) = (self.global_variable(input), self.ty(module[input].ty));
                self.values[input.0 as usize] = self.compute(Op::Load, ty, [pointer]);
            }
        }
    }
}
