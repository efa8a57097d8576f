//! The variables of buffers, textures and samplers.

use super::Collector;
use super::types::Form;
use crate::graph::{Handle, Role};
use crate::interface::{Layout, Packing};
use crate::ir::{Resource, VarId};
use crate::spirv::words::Id;
use crate::target::Spirv;
use spirv::{Decoration, StorageClass};

impl<'a> Collector<'a> {
    pub(super) fn resource_of(&self, variable: VarId) -> &'a Resource {
        self.module.resources.iter().find(|resource| resource.variable == variable).expect("the caller saw a resource")
    }

    pub(super) fn resource_storage(&self, variable: VarId) -> (StorageClass, Form) {
        if self.module.memory.is_in_workgroup(variable) {
            return (StorageClass::Workgroup, None);
        }
        match self.resource_of(variable).declared.role {
            Role::Handle | Role::HandleMut => (StorageClass::UniformConstant, None),
            // SPIR-V 1.0 marks a storage buffer's type instead.
            role if role == Role::Uniform || self.version == Spirv::Vulkan1_0 => {
                (StorageClass::Uniform, Some(Packing::of(role)))
            }
            role => (StorageClass::StorageBuffer, Some(Packing::of(role))),
        }
    }

    pub(super) fn decorate_resource(&mut self, variable: VarId, id: Id) {
        if self.module.memory.is_in_workgroup(variable) {
            return;
        }
        let resource = self.resource_of(variable);
        match resource.declared.field.ty.handle() {
            Some((Handle::Image(..), _)) => self.decorate_image(resource, id),
            None if resource.writers != 0 => self.decorate_if_coherent(id),
            _ => {}
        }
        let binding = resource.binding;
        self.decorate([id, Decoration::DescriptorSet as u32, binding.set.unwrap_or(0)]);
        self.decorate([id, Decoration::Binding as u32, binding.slot.unwrap_or(0)]);
    }

    /// A buffer is a block whose only member is the value.
    pub(super) fn block_type(&mut self, resource: &Resource) -> Id {
        let role = resource.declared.role;
        let layout = Layout::new(resource.declared.field.ty, Packing::of(role));
        let id = self.structure(0, [(self.module[resource.variable].ty, Some(layout))].into_iter());
        let is_storage = role != Role::Uniform;
        self.decorate([
            id,
            if is_storage && self.version == Spirv::Vulkan1_0 { Decoration::BufferBlock } else { Decoration::Block }
                as u32,
        ]);
        if is_storage && resource.writers & self.mask == 0 {
            self.decorate_member([id, 0, Decoration::NonWritable as u32]);
        }
        id
    }
}
