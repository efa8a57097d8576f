//! An entry point's buffers, textures and samplers.

use crate::error::ErrorKind;
use crate::graph::{EntryParam, Role, ScopedHandle, StageKind};
use crate::interface::Layout;
use crate::ir::{Facts, Resource};
use crate::link::value::{Place, Through, Val};
use crate::link::{Flow, Linker};
use crate::target::Feature;

impl Linker {
    pub(super) fn resource(&mut self, declared: &'static EntryParam) -> Flow<Val> {
        let is_storage = |param: &EntryParam| matches!(param.role, Role::Storage | Role::StorageMut);
        if is_storage(declared) {
            self.require(Feature::StorageBuffers)?;
        }
        if declared.field.ty.handle().is_none() && !Layout::fits(declared.field.ty) {
            return self.limit("bytes in a buffer's type", i32::MAX as usize);
        }
        let (name, ty) = (declared.field.name, self.module.types.intern(declared.field.ty));
        let shared = self.module.resources.iter().position(|resource| resource.declared.field.name == name);
        let index = shared.unwrap_or_else(|| {
            let variable = self.variable(name, ty);
            self.module[variable].handle = ScopedHandle::Env(name);
            self.module.resources.push(Resource {
                variable,
                declared,
                file: self.frame.function.file,
                binding: declared.binding,
                writers: 0,
            });
            self.module.resources.len() - 1
        });
        // What one stage fixes of a binding holds for the others too.
        let resource = &mut self.module.resources[index];
        let (own, earlier, variable) = (declared.binding, resource.binding, resource.variable);
        let differ = |a: Option<u32>, b: Option<u32>| a.zip(b).is_some_and(|(a, b)| a != b);
        let is_same = is_storage(resource.declared) == is_storage(declared)
            && !differ(own.set, earlier.set)
            && !differ(own.slot, earlier.slot);
        (resource.binding.set, resource.binding.slot) = (own.set.or(earlier.set), own.slot.or(earlier.slot));
        let is_mutable = matches!(declared.role, Role::StorageMut | Role::HandleMut);
        let writes = is_mutable || (declared.role == Role::Storage && declared.field.ty.has_atomic());
        resource.writers |= u8::from(writes) << self.module.stages.len();
        if !is_same || self.module[variable].ty != ty {
            return self.fail(ErrorKind::ResourceMismatch(name));
        }
        if writes && self.stage != StageKind::Compute {
            self.require(if self.stage == StageKind::Fragment {
                Feature::FragmentStores
            } else {
                Feature::VertexStores
            })?;
        }
        let whole =
            self.read(variable, Facts { reads: if writes { Facts::MEMORY } else { 0 }, cost: 1, ..Facts::UNKNOWN });
        Ok(self.refer(if is_mutable { Through::Mutable } else { Through::Shared }, Val::Place(Place { read: whole })))
    }
}
