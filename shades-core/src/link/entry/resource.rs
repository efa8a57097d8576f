//! An entry point's buffers, textures and samplers.

use crate::error::ErrorKind;
use crate::graph::{EntryParam, ExplicitBinding, Register, Role, ScopedHandle};
use crate::interface::Layout;
use crate::ir::{Facts, Resource, Ty};
use crate::link::value::{Place, Through, Val};
use crate::link::{Flow, Linker};

/// What a resource gets from the bind group that it is in.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub group: &'static str,
    pub path: &'static str,
    pub set: Option<u32>,
    pub is_shared: bool,
}

impl Linker {
    pub(super) fn resource(&mut self, declared: &'static EntryParam, member: Option<Member>) -> Flow<Val> {
        let (name, described) = (member.map_or(declared.field.name, |member| member.path), declared.field.ty);
        let (ty, stage) = (self.module.types.intern(described), 1 << self.module.stages.len());
        let types = &self.module.types;
        // Padding cannot make a few scalars that large, unless the user has asked for it.
        let is_small = !types.has_array(ty) && !types.has_fixed_offsets && types.scalars(ty) < 1 << 16;
        if !is_small && described.handle().is_none() && !Layout::fits(described) {
            return self.limit("bytes in a buffer's type", i32::MAX as usize);
        }
        let shared = self.module.resources.iter().position(|resource| resource.name == name);
        let index = shared.unwrap_or_else(|| self.new_resource(name, ty, declared, member));

        if shared.is_some() || member.is_some() || !declared.registers.is_empty() {
            self.merge_declaration(index, ty, declared, member)?;
        }
        let is_mutable =
            matches!(declared.role, Role::StorageMut | Role::HandleMut) && member.is_none_or(|it| !it.is_shared);
        let writes = is_mutable || (declared.role.is_storage() && described.has_atomic());
        let resource = &mut self.module.resources[index];
        let variable = resource.variable;
        resource.declarers |= stage;
        resource.writers |= if writes { stage } else { 0 };

        let whole =
            self.read(variable, Facts { reads: if writes { Facts::MEMORY } else { 0 }, cost: 1, ..Facts::UNKNOWN });
        Ok(match declared.role {
            // Vulkan lets only a uniform index into an array of push constants, and any index into a copy.
            Role::PushConstant if self.target.is_vulkan() && self.module.types.has_array(ty) => {
                Val::Value(self.temporary(name, whole))
            }
            Role::PushConstant | Role::Loose => Val::Value(whole),
            _ => self
                .refer(if is_mutable { Through::Mutable } else { Through::Shared }, Val::Place(Place { read: whole })),
        })
    }

    /// What one stage fixes of a resource's binding or location holds for the others too.
    fn merge_declaration(&mut self, index: usize, ty: Ty, declared: &EntryParam, member: Option<Member>) -> Flow<()> {
        let register = Register::choose(declared.registers, self.stage, self.target);
        let mut own = register.map_or_else(ExplicitBinding::default, |register| register.binding);
        own.set = member.map_or(own.set, |member| member.set);
        let resource = &mut self.module.resources[index];
        let is_same = is_same_kind(resource.declared.role, declared.role)
            && self.module.variables[resource.variable.0 as usize].ty == ty
            && declared.field.placement.location.is_none_or(|own| *resource.location.get_or_insert(own) == own);
        let Some(binding) = resource.binding.merge(own).filter(|_| is_same) else {
            let name = resource.name;
            return self.fail(ErrorKind::ResourceMismatch(name));
        };
        resource.binding = binding;
        resource.is_bound_for_api |= own.slot.is_some() && register.is_some_and(|register| register.api.is_some());
        Ok(())
    }

    fn new_resource(
        &mut self,
        name: &'static str,
        ty: Ty,
        declared: &'static EntryParam,
        member: Option<Member>,
    ) -> usize {
        let variable = self.variable(declared.field.name, ty);
        self.module[variable].handle = ScopedHandle::Env(name);
        let role = match declared.role {
            Role::PushConstant if !self.target.is_vulkan() => Role::Uniform,
            Role::Loose if member.is_some() => Role::Uniform,
            role => role,
        };
        self.module.resources.push(Resource {
            name,
            group: member.map(|member| member.group),
            role,
            variable,
            declared,
            file: self.frame.function.file,
            binding: ExplicitBinding::default(),
            is_bound_for_api: false,
            location: declared.field.placement.location,
            offset: 0,
            declarers: 0,
            writers: 0,
        });
        self.module.resources.len() - 1
    }
}

/// Whether two roles differ at most in who may write.
fn is_same_kind(a: Role, b: Role) -> bool {
    let is_handle = |role| matches!(role, Role::Handle | Role::HandleMut);
    a == b || (a.is_storage() && b.is_storage()) || (is_handle(a) && is_handle(b))
}
