//! The names and declarations of buffers, textures, images and samplers.

use super::Printer;
use super::names::Name;
use crate::graph::{Handle, Role};
use crate::interface::Reflection;
use crate::ir::{Resource, StageMask};
use crate::passes::TexturePair;
use crate::target::Feature;

impl Printer<'_> {
    pub(super) fn name_resources(&mut self, reflection: &mut Reflection) {
        let (module, usage) = (self.module, self.usage);
        self.bindings.resize(module.resources.len() + usage.pairs.len(), Name::default());
        let mut reflected = reflection.resources.iter_mut();
        for (index, resource) in
            module.resources.iter().enumerate().filter(|(_, resource)| usage.variable(resource.variable) != 0)
        {
            let (name, handle) = (module[resource.variable].name, resource.declared.field.ty.handle());
            let is_paired = handle.is_some_and(|(handle, _)| !matches!(handle, Handle::Image(..)));
            if (is_paired && !self.is_vulkan()) || resource.is_shared() {
                continue;
            }
            let own = self.name_variable(resource.variable, &[name]);
            if let Some(reflected) = reflected.next().filter(|_| !is_paired) {
                self.bindings[index] = if handle.is_some() { own } else { self.names.claim(&[name, "_block"]) };
                reflected.block_name = Some(self.names.get(self.bindings[index]));
            }
        }
        for (index, unit) in reflection.texture_units.iter_mut().enumerate() {
            let TexturePair { texture, sampler, .. } = usage.pairs[index];
            let is_only_use = usage.pairs.iter().filter(|pair| pair.texture == texture).count() == 1;
            let name = match sampler {
                Some(sampler) if !is_only_use => self.names.claim(&[module[texture].name, "_", module[sampler].name]),
                _ => self.names.claim(&[module[texture].name]),
            };
            self.bindings[module.resources.len() + index] = name;
            unit.uniform_name = self.names.get(name);
        }
    }

    pub(super) fn resources(&mut self, mask: StageMask, reflection: &Reflection) {
        let (module, usage) = (self.module, self.usage);
        for (index, resource) in
            module.resources.iter().enumerate().filter(|(_, resource)| usage.variable(resource.variable) & mask != 0)
        {
            self.resource(index, resource);
        }
        for (index, unit) in
            reflection.texture_units.iter().enumerate().filter(|(index, _)| usage.pairs[*index].stages & mask != 0)
        {
            self.texture_unit(index, unit.unit);
        }
        if reflection.has_shared() {
            self.uniforms(mask);
        }
    }

    /// `layout(..) `, unless there is nothing to say in it.
    #[inline(always)]
    pub(super) fn layout(&mut self, packing: &str, set: Option<u32>, binding: Option<u32>) {
        let has_binding = self.has(Feature::Bindings);
        if packing.is_empty() && !has_binding {
            return;
        }
        self.push("layout(");
        self.push(packing);
        if has_binding {
            self.push(if packing.is_empty() { "" } else { ", " });
            if self.is_vulkan() {
                self.push("set = ");
                self.decimal(set.unwrap_or(0));
                self.push(", ");
            }
            self.push("binding = ");
            self.decimal(binding.unwrap_or(0));
        }
        self.push(") ");
    }

    fn resource(&mut self, index: usize, resource: &Resource) {
        let (ty, name) = (self.module[resource.variable].ty, self.variables[resource.variable.0 as usize]);
        let (packing, keywords) = match (self.module.types.handle(ty), resource.role) {
            (Some(handle), _) if self.is_vulkan() || matches!(handle, Handle::Image(..)) => {
                return self.handle_declaration(resource, handle);
            }
            (Some(_), _) | (_, Role::Loose | Role::PushConstant) => return,
            (_, Role::Uniform) => ("std140", "uniform "),
            // The stages of a program must declare a block alike.
            _ if resource.writers == 0 => ("std430", "readonly buffer "),
            _ if self.module.memory.is_coherent => ("std430", "coherent buffer "),
            _ => ("std430", "buffer "),
        };
        self.layout(packing, resource.binding.set, resource.binding.slot);
        self.push(keywords);
        self.push_name(self.bindings[index]);
        if resource.is_open_ended() {
            self.member_list(ty);
            self.push(" ");
            self.push_name(name);
            return self.push(";\n");
        }
        self.push(" { ");
        self.typed_name(ty, name);
        self.push("; };\n");
    }

    fn texture_unit(&mut self, pair: usize, unit: u32) {
        self.layout("", None, Some(unit));
        self.push(if self.version.is_es() { "uniform highp " } else { "uniform " });
        let TexturePair { texture, sampler, .. } = self.usage.pairs[pair];
        self.combined_type(texture, sampler);
        self.push(" ");
        self.push_name(self.bindings[self.module.resources.len() + pair]);
        self.end_of_handle(self.module[texture].ty);
    }
}
