//! What stands at the top level of a stage.

use super::Printer;
use super::expr::{ANY, combined_type};
use crate::graph::{Handle, Role, StageKind};
use crate::interface::Reflection;
use crate::ir::{FunctionId, Resource, Stage, StageMask, Varying};
use crate::target::Feature;

impl Printer<'_> {
    pub(super) fn stage(&mut self, position: usize, reflection: &Reflection) {
        let (module, usage, stage, mask) = (self.module, self.usage, &self.module.stages[position], 1 << position);
        self.header(stage, mask);
        module.types.composites().filter(|&ty| usage.ty(ty) & mask != 0).for_each(|ty| self.struct_definition(ty));

        self.section(|printer| {
            for (index, resource) in module
                .resources
                .iter()
                .enumerate()
                .filter(|(_, resource)| usage.variable(resource.variable) & mask != 0)
            {
                printer.resource(index, resource);
            }
            for (index, unit) in
                reflection.texture_units.iter().enumerate().filter(|(index, _)| usage.pairs[*index].stages & mask != 0)
            {
                printer.texture_unit(index, unit.unit);
            }
        });
        self.section(|printer| {
            let is_vertex = stage.entry.kind == StageKind::Vertex;
            stage.inputs.iter().for_each(|input| printer.varying(input, "in ", !is_vertex));
            stage.outputs.iter().for_each(|output| printer.varying(output, "out ", is_vertex));
        });
        self.section(|printer| {
            for &(constant, value) in
                module.constants.iter().filter(|&&(constant, _)| usage.variable(constant) & mask != 0)
            {
                printer.push("const ");
                printer.typed_name(module[constant].ty, printer.variables[constant.0 as usize]);
                printer.push(" = ");
                printer.expr(value, ANY);
                printer.push(";\n");
            }
        });
        let functions = (0..module.functions.len() as u32).map(FunctionId);
        functions.filter(|&id| usage.function(id) & mask != 0).for_each(|id| self.function(id, id == stage.main));
    }

    /// Puts a blank line before what `lines` prints, if it prints anything.
    fn section(&mut self, lines: impl FnOnce(&mut Self)) {
        self.push("\n");
        let start = self.out.len();
        lines(self);
        if self.out.len() == start {
            self.out.truncate(start - 1);
        }
    }

    fn header(&mut self, stage: &Stage, mask: StageMask) {
        self.push("#version ");
        self.decimal(self.version.number());
        self.push(if self.version.is_es() { " es\nprecision highp float;\nprecision highp int;\n" } else { " core\n" });
        if self.is_vulkan() && self.usage.pairs.iter().any(|pair| pair.sampler.is_none() && pair.stages & mask != 0) {
            self.push("#extension GL_EXT_samplerless_texture_functions : require\n");
        }
        if stage.entry.kind == StageKind::Compute {
            for (axis, size) in ["\nlayout(local_size_x = ", ", local_size_y = ", ", local_size_z = "]
                .into_iter()
                .zip(stage.entry.workgroup_size)
            {
                self.push(axis);
                self.decimal(size);
            }
            self.push(") in;\n");
        }
    }

    /// `layout(..) `, unless there is nothing to say in it.
    fn layout(&mut self, packing: &str, set: Option<u32>, binding: Option<u32>) {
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
        let (packing, keywords) = match (ty.handle(), resource.declared.role) {
            (Some(_), _) if !self.is_vulkan() => return,
            (Some(Handle::Sampler), _) => ("", "uniform sampler "),
            (Some(Handle::SamplerComparison), _) => ("", "uniform samplerShadow "),
            (Some(_), _) => ("", "uniform texture2D "),
            (_, Role::Uniform) => ("std140", "uniform "),
            // The stages of a program must declare a block alike.
            _ if resource.writers == 0 => ("std430", "readonly buffer "),
            _ => ("std430", "buffer "),
        };
        self.layout(packing, resource.binding.set, resource.binding.slot);
        self.push(keywords);
        if packing.is_empty() {
            self.push_name(name);
        } else {
            self.push_name(self.bindings[index]);
            self.push(" { ");
            self.typed_name(ty, name);
            self.push("; }");
        }
        self.push(";\n");
    }

    fn texture_unit(&mut self, pair: usize, unit: u32) {
        self.layout("", None, Some(unit));
        self.push(if self.version.is_es() { "uniform highp " } else { "uniform " });
        self.push(combined_type(self.usage.pairs[pair].sampler.and_then(|sampler| self.module[sampler].ty.handle())));
        self.push(" ");
        self.push_name(self.bindings[self.module.resources.len() + pair]);
        self.push(";\n");
    }

    fn varying(&mut self, varying: &Varying, direction: &str, between_stages: bool) {
        let ty = self.module[varying.variable].ty;
        if !between_stages || self.has(Feature::VaryingLocations) {
            self.push("layout(location = ");
            self.decimal(varying.location.unwrap_or(0));
            self.push(") ");
        }
        self.push(if between_stages && ty.is_integer() { "flat " } else { "" });
        self.push(direction);
        self.typed_name(ty, self.variables[varying.variable.0 as usize]);
        self.push(";\n");
    }
}
