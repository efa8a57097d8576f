//! Loose uniforms and push constants: plain uniforms for OpenGL, and members of two blocks for Vulkan.

use super::Printer;
use super::types::ROW_MEMBER;
use crate::graph::{Role, Stages};
use crate::interface::{Layout, PlainUniform, Reflection};
use crate::ir::{Member, Resource, Shape, StageMask, Ty};

/// The role of each block's members, and what its instance is called if that name is free.
const BLOCKS: [(Role, &str); 2] = [(Role::Loose, "uniforms"), (Role::PushConstant, "push")];

impl<'a> Printer<'a> {
    /// The resources in this role that one of these stages uses, with their positions.
    fn in_role(&self, role: Role, mask: StageMask) -> impl Iterator<Item = (usize, &'a Resource)> + use<'a> {
        let (all, usage) = (self.module.resources.iter().enumerate(), self.usage);
        all.filter(move |(_, own)| own.role == role && usage.variable(own.variable) & mask != 0)
    }

    /// Needs the names of the types.
    #[cold]
    pub(super) fn name_uniforms(&mut self, reflection: &mut Reflection) {
        for (role, instance) in BLOCKS {
            let mut claimed = None;
            for (index, own) in self.in_role(role, StageMask::MAX) {
                let name = self.name_variable(own.variable, &[own.name]);
                if self.is_vulkan() {
                    let instance = *claimed.get_or_insert_with(|| self.names.claim(&[instance]));
                    let path = [self.names.get(instance), self.names.get(name)].join(".");
                    self.variables[own.variable.0 as usize] = self.names.verbatim(&[&path]);
                    self.bindings[index] = name;
                } else {
                    let (mut location, ty) = (own.location, self.module[own.variable].ty);
                    self.list_parts(
                        own,
                        self.names.get(name),
                        (ty, own.layout()),
                        &mut location,
                        &mut reflection.plain_uniforms,
                    );
                }
            }
        }
    }

    /// Lists a uniform's parts as OpenGL does. They take their locations one after another.
    fn list_parts(
        &self,
        own: &Resource,
        mut path: String,
        (ty, layout): (Ty, Layout),
        location: &mut Option<u32>,
        parts: &mut Vec<PlainUniform>,
    ) {
        let types = &self.module.types;
        let (element, count) = match types.shape(ty) {
            Shape::Array(element, len) => {
                if self.as_struct(ty).is_some() {
                    path = format!("{path}.{ROW_MEMBER}");
                }
                (element, len)
            }
            _ => (ty, 1),
        };
        if element.is_numeric() {
            let (columns, stages) = (
                if element.is_matrix() { element.lanes() } else { 1 },
                Stages::of(self.module, self.usage.variable(own.variable)),
            );
            let (scalar, lanes, location) = (
                element.scalar(),
                element.lanes(),
                location.as_mut().map(|next| core::mem::replace(next, *next + count)),
            );
            parts.push(PlainUniform {
                name: own.name,
                glsl_name: path,
                location,
                lanes,
                columns,
                count,
                stages,
                scalar,
                layout,
            });
        } else if element != ty {
            for (index, layout) in (0..count as usize).map_while(|index| layout.element(index)).enumerate() {
                self.list_parts(own, format!("{path}[{index}]"), (element, layout), location, parts);
            }
        } else if let Some((_, first)) = self.as_struct(ty) {
            let mut layouts = layout.members();
            for (member, &name) in types.members(ty).iter().zip(&self.members[first..]) {
                if member.name == Member::PADDING {
                    *location = location.map(|next| next + types.uniform_locations(member.ty));
                } else if let Some((_, layout)) = layouts.next().filter(|_| member.position.is_some()) {
                    self.list_parts(
                        own,
                        format!("{path}.{}", self.names.get(name)),
                        (member.ty, layout),
                        location,
                        parts,
                    );
                }
            }
        }
    }

    #[cold]
    pub(super) fn uniforms(&mut self, mask: StageMask) {
        if self.is_vulkan() {
            return BLOCKS.into_iter().for_each(|(role, _)| self.block_of(role, mask));
        }
        for (_, own) in self.in_role(Role::Loose, mask) {
            if let Some(location) = own.location {
                self.push("layout(location = ");
                self.decimal(location);
                self.push(") ");
            }
            self.push("uniform ");
            self.typed_name(self.module[own.variable].ty, self.variables[own.variable.0 as usize]);
            self.push(";\n");
        }
    }

    /// A stage declares only the members that it uses, so its block has a name of its own.
    fn block_of(&mut self, role: Role, mask: StageMask) {
        let Some((_, first)) = self.in_role(role, mask).next() else { return };
        let path = self.names.get(self.variables[first.variable.0 as usize]);
        let instance = path.split('.').next().unwrap_or_default();
        match role {
            Role::PushConstant => self.push("layout(std430, push_constant) "),
            _ => self.layout("std140", first.binding.set, first.binding.slot),
        }
        let block = self.names.claim(&[instance, "_block"]);
        self.push("uniform ");
        self.push_name(block);
        self.push(" {\n");
        for (index, own) in self.in_role(role, mask) {
            self.push("    layout(offset = ");
            self.decimal(own.offset);
            self.push(") ");
            self.typed_name(self.module[own.variable].ty, self.bindings[index]);
            self.push(";\n");
        }
        self.push("} ");
        self.push(instance);
        self.push(";\n");
    }
}
