//! The structs that SPIR-V wraps around the contents of buffers and push constants.

use super::Collector;
use crate::ir::{ExprId, Resource, Ty, VarId};
use crate::spirv::words::{Class, Id, instruction};
use crate::target::Spirv;
use spirv::{Decoration, Op};

impl<'a> Collector<'a> {
    /// The loose uniforms or the push constants that the stage uses, which are the members of one block.
    pub(super) fn neighbours(&self, own: &'a Resource) -> impl Iterator<Item = &'a Resource> + use<'a> {
        let (usage, mask) = (self.usage, self.mask);
        self.module
            .resources
            .iter()
            .filter(move |other| other.role == own.role && usage.variable(other.variable) & mask != 0)
    }

    /// Which member of its block a resource is. `None` if it is the whole.
    #[inline]
    pub(super) fn block_member(&self, variable: VarId) -> Option<u32> {
        let own = self.resource_of(variable);
        match own.is_shared() {
            true => Some(self.neighbours(own).take_while(|other| other.variable != variable).count() as u32),
            false => (!own.is_open_ended()).then_some(0),
        }
    }

    /// A block holds one value as a rule. A run-time array must be the block's own member, not a struct's inside it.
    pub(super) fn block_type(&mut self, own: &'a Resource) -> Id {
        let module = self.module;
        let member = |own: &Resource| (module[own.variable].ty, Some(own.layout()));
        let (id, members) = if own.is_shared() {
            (self.structure(0, self.neighbours(own).map(member)), 0)
        } else if own.is_open_ended() {
            let ty = module[own.variable].ty;
            (self.record(ty, Some(own.layout())), module.types.data_members(ty).count() as u32)
        } else {
            (self.structure(0, [member(own)].into_iter()), 1)
        };
        if self.style.has_names {
            self.name_block(id, own);
        }
        let is_storage = own.role.is_storage();
        let kind =
            if is_storage && self.version == Spirv::Vulkan1_0 { Decoration::BufferBlock } else { Decoration::Block };
        self.decorate([id, kind as u32]);
        if is_storage && own.writers & self.mask == 0 {
            (0..members).for_each(|member| self.decorate_member([id, member, Decoration::NonWritable as u32]));
        }
        id
    }

    /// Makes a block's new variable that of all its members.
    #[inline]
    pub(super) fn share_block(&mut self, own: &'a Resource, id: Id) {
        if own.is_shared() {
            self.neighbours(own).for_each(|other| self.pointers[other.variable.0 as usize] = id);
        }
    }

    /// The value of a named constant, which the pipeline can replace if it is an open specialisation constant.
    #[inline]
    pub(super) fn named_constant(&mut self, position: u16) -> Id {
        let (position, value) = (u32::from(position), self.module.constants[usize::from(position)].1);
        let mut open = self.module.spec_constants.iter();
        match open.find(|own| (own.scalars.start..own.scalars.end).contains(&position)) {
            Some(own) => self.spec_constant(own.id.unwrap_or(0) + (position - own.scalars.start), value),
            None => self.constant(value),
        }
    }

    #[cold]
    fn spec_constant(&mut self, spec_id: u32, default: ExprId) -> Id {
        let default = &self.module[default];
        let (ty, id, bits) = (self.ty(default.ty), self.id(Class::Global), default.facts.low);
        if default.ty == Ty::BOOL {
            let op = if bits == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue };
            instruction(&mut self.out.sections.globals, op, [ty, id]);
        } else {
            let bits = self.out.ids.literal(bits);
            instruction(&mut self.out.sections.globals, Op::SpecConstant, [ty, id, bits]);
        }
        self.decorate([id, Decoration::SpecId as u32, spec_id]);
        id
    }
}
