//! What stands at the top level of a stage.

use super::Printer;
use super::expr::ANY;
use crate::interface::Reflection;
use crate::ir::{Stage, StageMask};
use crate::target::Glsl;

impl Printer<'_> {
    pub(super) fn stage(&mut self, position: usize, reflection: &Reflection) {
        let (module, usage, stage, mask) = (self.module, self.usage, &self.module.stages[position], 1 << position);
        self.header(stage, mask);
        self.modes(stage);
        module.types.composites().filter(|&ty| usage.ty(ty) & mask != 0).for_each(|ty| self.struct_definition(ty));

        self.section(|printer| printer.resources(mask, reflection));
        if !module.memory.workgroup.is_empty() {
            self.section(|printer| printer.workgroup_variables(mask));
        }
        self.section(|printer| printer.varyings(stage));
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
        let start = self.out.len();
        usage.functions(mask).for_each(|id| self.function(id, id == stage.main));
        self.define_helpers(start);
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

    fn require(&mut self, extension: &str) {
        // WebGL has this one under another name.
        let has_alias = self.version == Glsl::Es300 && extension == "GL_EXT_clip_cull_distance";
        if has_alias {
            self.push("#ifdef GL_ANGLE_clip_cull_distance\n#extension GL_ANGLE_clip_cull_distance : require\n#else\n");
        }
        self.push("#extension ");
        self.push(extension);
        self.push(if has_alias { " : require\n#endif\n" } else { " : require\n" });
    }

    fn header(&mut self, stage: &Stage, mask: StageMask) {
        self.push("#version ");
        self.decimal(self.version.number());
        self.push(if self.version.is_es() { " es\n" } else { " core\n" });
        if !stage.requirements.is_empty() {
            stage.requirements.extensions().for_each(|extension| self.require(extension));
        }
        if self.module.lines.is_some() {
            self.introduce_files();
        }
        if self.version.is_es() {
            self.push("precision highp float;\nprecision highp int;\n");
        }
        if self.is_vulkan() && self.usage.pairs.iter().any(|pair| pair.sampler.is_none() && pair.stages & mask != 0) {
            self.push("#extension GL_EXT_samplerless_texture_functions : require\n");
        }
    }
}
