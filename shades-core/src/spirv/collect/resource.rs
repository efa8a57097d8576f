//! The variables of buffers, textures and samplers.

use super::Collector;
use super::types::Form;
use crate::graph::{Handle, Role};
use crate::interface::Packing;
use crate::ir::{Resource, VarId};
use crate::spirv::words::Id;
use crate::target::Spirv;
use spirv::{Decoration, StorageClass};

impl<'a> Collector<'a> {
    pub(super) fn resource_of(&self, variable: VarId) -> &'a Resource {
        self.module.resources.iter().find(|resource| resource.variable == variable).expect("the caller saw a resource")
    }

    #[inline(never)]
    pub(super) fn resource_storage(&self, variable: VarId) -> (StorageClass, Form) {
        if self.module.memory.is_in_workgroup(variable) {
            return (StorageClass::Workgroup, None);
        }
        match self.resource_of(variable).role {
            Role::Handle | Role::HandleMut => (StorageClass::UniformConstant, None),
            Role::PushConstant => (StorageClass::PushConstant, Some(Packing::Std430)),
            // SPIR-V 1.0 marks a storage buffer's type instead.
            role if !role.is_storage() || self.version == Spirv::Vulkan1_0 => {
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
        self.share_block(resource, id);
        match resource.declared.field.ty.handle() {
            _ if resource.role == Role::PushConstant => return,
            Some((Handle::Image(..), _)) => self.decorate_image(resource, id),
            None if resource.writers != 0 => self.decorate_if_coherent(id),
            _ => {}
        }
        let binding = resource.binding;
        self.decorate([id, Decoration::DescriptorSet as u32, binding.set.unwrap_or(0)]);
        self.decorate([id, Decoration::Binding as u32, binding.slot.unwrap_or(0)]);
    }
}
