//! The names and declarations of a stage's inputs and outputs.

use super::Printer;
use crate::graph::{ScopedHandle, StageKind};
use crate::ir::{Stage, Varying};
use crate::target::Feature;

impl Printer<'_> {
    pub(super) fn name_varyings(&mut self) {
        let mut handed_on: &[crate::ir::Varying] = &[];
        for stage in &self.module.stages {
            let (input, output) = if stage.entry.kind == StageKind::Vertex { ("in_", "v_") } else { ("v_", "out_") };
            for (index, varying) in stage.inputs.iter().enumerate() {
                self.variables[varying.variable.0 as usize] = match handed_on.get(index) {
                    Some(written) => self.variables[written.variable.0 as usize],
                    None => self.names.claim(&[input, &varying.name]),
                };
            }
            for varying in &stage.outputs {
                self.name_variable(varying.variable, &[output, &varying.name]);
            }
            for &variable in &stage.built_ins {
                if let ScopedHandle::BuiltIn(built_in) = self.module[variable].handle {
                    let names = built_in.info().glsl_names;
                    self.variables[variable.0 as usize] =
                        self.names.verbatim(&[names[if self.is_vulkan() { names.len() - 1 } else { 0 }]]);
                }
            }
            handed_on = &stage.outputs;
        }
    }

    /// The layout of the stage as a whole.
    pub(super) fn modes(&mut self, stage: &Stage) {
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

    pub(super) fn varyings(&mut self, stage: &Stage) {
        let is_vertex = stage.entry.kind == StageKind::Vertex;
        stage.inputs.iter().for_each(|input| self.varying(input, "in ", !is_vertex));
        stage.outputs.iter().for_each(|output| self.varying(output, "out ", is_vertex));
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
