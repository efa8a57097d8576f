//! Constants and global variables.

use super::types::Form;
use super::{Collector, HASHED, UNSET};
use crate::graph::ScopedHandle;
use crate::hash::Multiply;
use crate::ir::{ExprId, ExprKind, Ty, VarId};
use crate::spirv::words::{Class, Id, instruction, is_id};
use crate::target::Spirv;
use core::hash::Hasher;
use spirv::{Op, StorageClass};

impl Collector<'_> {
    /// The id of a type or, given its type, of a constant. Equal instructions share one.
    pub(super) fn intern(&mut self, op: Op, ty: Option<Id>, operands: &[u32]) -> Id {
        let before = 1 + usize::from(ty.is_some());
        let mut hasher = Multiply::default();
        hasher.write_u64(u64::from(ty.unwrap_or(0)) << 32 | (operands.len() as u64) << 16 | op as u64);
        operands.iter().for_each(|&operand| hasher.write_u32(operand));
        let globals = &self.out.sections.globals;
        let mut key = HASHED | hasher.finish() >> 3;
        while let Some(position) = self.pairs.get(key) {
            let words = &globals[position as usize..];
            // A very long instruction hides its first word behind an id.
            let is_same_op = words[0] == ((before + 1 + operands.len()) as u32) << 16 | op as u32 || is_id(words[0]);
            if is_same_op && ty.is_none_or(|ty| ty == words[1]) && words[before + 1..].starts_with(operands) {
                return words[before];
            }
            key += 1;
        }
        self.pairs.insert(key, globals.len() as u32);
        let (first, id) = (self.out.first_word(op, before + operands.len()), self.id(Class::Global));
        let globals = &mut self.out.sections.globals;
        globals.push(first);
        globals.extend(ty);
        globals.push(id);
        globals.extend_from_slice(operands);
        id
    }

    /// Floats are told apart by their bits, so 0.0 and -0.0 are two constants.
    #[inline]
    pub(super) fn scalar(&mut self, ty: Ty, bits: u32) -> Id {
        match bits as usize {
            small if ty.0 == Ty::U32.0 && small < self.small_words.len() && self.small_words[small] != UNSET => {
                self.small_words[small]
            }
            _ => self.any_scalar(ty, bits),
        }
    }

    #[inline(never)]
    fn any_scalar(&mut self, ty: Ty, bits: u32) -> Id {
        match self.pairs.get(scalar_key(ty, bits)) {
            Some(id) => id,
            None => self.new_scalar(ty, bits),
        }
    }

    #[inline(never)]
    fn new_scalar(&mut self, ty: Ty, bits: u32) -> Id {
        let (of_type, id) = (self.ty(ty), self.id(Class::Global));
        if ty == Ty::BOOL {
            instruction(
                &mut self.out.sections.globals,
                if bits == 0 { Op::ConstantFalse } else { Op::ConstantTrue },
                [of_type, id],
            );
        } else {
            let word = self.out.ids.literal(bits);
            instruction(&mut self.out.sections.globals, Op::Constant, [of_type, id, word]);
        }
        match self.small_words.get_mut(bits as usize) {
            Some(small) if ty == Ty::U32 => *small = id,
            _ => self.pairs.insert(scalar_key(ty, bits), id),
        }
        id
    }

    /// A scalar or vector with `bits` in each lane.
    pub(super) fn splat_constant(&mut self, ty: Ty, bits: u32) -> Id {
        let lane = self.scalar(ty.lane(), bits);
        if ty.is_scalar() {
            return lane;
        }
        let of_type = self.ty(ty);
        self.intern(Op::ConstantComposite, Some(of_type), &[lane; 4][..ty.lanes() as usize])
    }

    pub(super) fn constant(&mut self, id: ExprId) -> Id {
        let expr = &self.module[id];
        match expr.kind {
            _ if expr.facts.low == expr.facts.high && (expr.ty.is_scalar() || expr.ty.is_vector()) => {
                self.splat_constant(expr.ty, expr.facts.low)
            }
            ExprKind::Construct(parts) => {
                let first = self.operands.len();
                for &part in self.module.list(parts) {
                    let part = self.constant(part);
                    self.operands.push(part);
                }
                let (ty, operands) = (self.ty(expr.ty), core::mem::take(&mut self.operands));
                let id = self.intern(Op::ConstantComposite, Some(ty), &operands[first..]);
                self.operands = operands;
                self.operands.truncate(first);
                id
            }
            _ => {
                let ty = self.ty(expr.ty);
                self.intern(Op::ConstantNull, Some(ty), &[])
            }
        }
    }

    /// Where a variable lives, and how its value is stored.
    #[inline]
    pub(super) fn storage(&self, variable: VarId) -> (StorageClass, Form) {
        let class = match self.module[variable].handle {
            ScopedHandle::FunArg(_) | ScopedHandle::FunVar { .. } => StorageClass::Function,
            ScopedHandle::Global(_) => StorageClass::Private,
            ScopedHandle::Input(_) => StorageClass::Input,
            ScopedHandle::Output(_) => StorageClass::Output,
            ScopedHandle::BuiltIn(_) => self.built_in_storage(variable),
            ScopedHandle::Env(_) => return self.resource_storage(variable),
        };
        (class, None)
    }

    /// Declares a variable outside any function, and returns the pointer to it.
    pub(super) fn global_variable(&mut self, variable: VarId) -> Id {
        let (declared, (class, form)) = (&self.module[variable], self.storage(variable));
        let pointee = if form.is_some() { self.block_type(self.resource_of(variable)) } else { self.ty(declared.ty) };
        let ty = self.pointer(class, pointee);
        let initial = match declared.handle {
            ScopedHandle::Global(index) => Some(self.constant(self.module.constants[usize::from(index)].1)),
            _ => None,
        };
        let id = self.id(Class::Global);
        match initial {
            Some(value) => instruction(&mut self.out.sections.globals, Op::Variable, [ty, id, class as u32, value]),
            None => instruction(&mut self.out.sections.globals, Op::Variable, [ty, id, class as u32]),
        }
        match declared.handle {
            ScopedHandle::Env(_) => self.decorate_resource(variable, id),
            _ => self.decorate_varying(variable, id),
        }
        // From SPIR-V 1.4 on, an entry point lists every global that it uses.
        if matches!(class, StorageClass::Input | StorageClass::Output) || self.version >= Spirv::Vulkan1_2 {
            self.interface.push(id);
        }
        self.pointers[variable.0 as usize] = id;
        id
    }
}

#[inline]
fn scalar_key(ty: Ty, bits: u32) -> u64 {
    u64::from(ty.0) << 32 | u64::from(bits)
}
