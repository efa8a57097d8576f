//! Bind groups: structs whose fields are resources.

use super::resource::Member;
use crate::error::ErrorKind;
use crate::graph::{EntryParam, GroupParam, Register, Role};
use crate::link::value::Val;
use crate::link::{Flow, Linker};

impl Linker {
    #[cold]
    pub(super) fn bind_group(&mut self, declared: &EntryParam, param: &GroupParam) -> Flow<Val> {
        let set_in = |registers| Register::choose(registers, self.stage, self.target)?.binding.set;
        let (group, set) = (declared.field.name, set_in(declared.registers).or(set_in(param.group.registers)));
        let ty = self.module.types.intern(declared.field.ty);
        let mut earlier = self.module.stages.iter().flat_map(|stage| stage.entry.params);
        let namesake = earlier.find(|other| matches!(other.role, Role::Group(_)) && other.field.name == group);
        if namesake.is_some_and(|other| self.module.types.intern(other.field.ty) != ty) {
            return self.fail(ErrorKind::ResourceMismatch(group));
        }
        let mut paths = str::from_utf8(param.paths).expect("the paths are made of whole names");
        let mut members = Vec::with_capacity(param.group.members.len());
        for member in param.group.members {
            let path;
            (path, paths) = paths.split_at(group.len() + 1 + member.field.name.len());
            members.push(self.resource(member, Some(Member { group, path, set, is_shared: param.is_shared }))?);
        }
        Ok(self.aggregate(ty, &members))
    }
}
