//! The names and declarations of a stage's inputs and outputs, and its settings.

use super::Printer;
use crate::graph::{Direction, Emission, Interpolation, Mode, Promise, Sampling, StageKind, spell};
use crate::interface::Reflection;
use crate::ir::{BuiltInVariable, Rate, Stage, Varying};
use crate::target::{Feature, Target};

impl Printer<'_> {
    pub(super) fn name_varyings(&mut self, reflection: &mut Reflection) {
        let mut handed_on: &[Varying] = &[];
        for stage in &self.module.stages {
            let input = if stage.entry.kind == StageKind::Vertex { "in_" } else { "v_" };
            for (index, varying) in stage.inputs.iter().enumerate() {
                self.variables[varying.variable.0 as usize] = match handed_on.get(index) {
                    Some(written) => self.variables[written.variable.0 as usize],
                    None => self.names.claim(&[input, &varying.name]),
                };
            }
            let output = ["v_", "c_", "e_", "g_", "out_", ""][stage.entry.kind as usize];
            for varying in &stage.outputs {
                self.name_variable(varying.variable, &[output, &varying.name]);
            }
            stage.built_ins.iter().for_each(|built_in| self.name_built_in(built_in, reflection));
            handed_on = &stage.outputs;
        }
    }

    fn name_built_in(&mut self, own: &BuiltInVariable, reflection: &mut Reflection) {
        if self.is_uniform(own) {
            let name = self.name_variable(own.variable, &["base_instance"]);
            reflection.base_instance_uniform = Some(self.names.get(name));
            return;
        }
        let name = if self.is_vulkan() { own.access.vulkan_name } else { own.access.opengl_name };
        let has_suffix = own.access.features == [Feature::DrawParameters]
            && Target::Glsl(self.version).extension(Feature::DrawParameters).is_some();
        self.variables[own.variable.0 as usize] = self.names.verbatim(&[name, if has_suffix { "ARB" } else { "" }]);
    }

    fn is_uniform(&self, own: &BuiltInVariable) -> bool {
        own.is_uniform(Target::Glsl(self.version)) && self.usage.variable(own.variable) != 0
    }

    /// The layout of the stage as a whole.
    pub(super) fn modes(&mut self, stage: &Stage) {
        match stage.mode {
            _ if stage.entry.kind == StageKind::Compute => {
                let axes = ["\nlayout(local_size_x = ", ", local_size_y = ", ", local_size_z = "];
                axes.into_iter().zip(stage.entry.workgroup_size).for_each(|(axis, size)| self.numbered(axis, size));
                self.push(") in;\n");
            }
            Mode::Plain => {}
            Mode::EarlyTests => self.push("\nlayout(early_fragment_tests) in;\n"),
            Mode::ControlPoints(points) => {
                self.numbered("\nlayout(vertices = ", points);
                self.push(") out;\n");
            }
            Mode::Tessellator(tessellator) => {
                for (index, (name, _)) in tessellator.names().enumerate() {
                    self.push(if index == 0 { "\nlayout(" } else { ", " });
                    self.push(name);
                }
                self.push(") in;\n");
            }
            Mode::Geometry(emission) => self.geometry_modes(stage, emission),
        }
    }

    fn geometry_modes(&mut self, stage: &Stage, emission: Emission) {
        self.push("\nlayout(");
        self.push(stage.entry.geometry_input().0);
        if emission.invocations > 1 {
            self.numbered(", invocations = ", emission.invocations);
        }
        self.push(") in;\nlayout(");
        self.push(emission.output().0);
        self.numbered(", max_vertices = ", emission.max_vertices as u32);
        self.push(") out;\n");
    }

    #[inline(always)]
    fn numbered(&mut self, text: &str, number: u32) {
        self.push(text);
        self.decimal(number);
    }

    pub(super) fn varyings(&mut self, stage: &Stage) {
        let kind = stage.entry.kind;
        stage.inputs.iter().for_each(|input| self.varying(input, Direction::In, kind != StageKind::Vertex));
        stage.outputs.iter().for_each(|output| self.varying(output, Direction::Out, kind != StageKind::Fragment));
        stage.built_ins.iter().for_each(|built_in| self.built_in(built_in));
    }

    fn varying(&mut self, varying: &Varying, direction: Direction, between_stages: bool) {
        if !between_stages || self.has(Feature::VaryingLocations) {
            self.numbered("layout(location = ", varying.location.unwrap_or(0));
            varying.first_lane().into_iter().for_each(|lane| self.numbered(", component = ", lane));
            varying.blend_input().into_iter().for_each(|index| self.numbered(", index = ", index));
            self.push(") ");
        }
        if varying.interpolation != Interpolation::DEFAULT {
            self.interpolation(varying.interpolation);
        }
        if varying.rate == Rate::Patch {
            self.push("patch ");
        }
        self.out.push_spelling(if direction == Direction::In {
            &const { spell("in ") }
        } else {
            &const { spell("out ") }
        });
        let name = self.variables[varying.variable.0 as usize];
        self.typed_name(varying.ty, name);
        self.out.push_first(b"[]", if let Rate::Vertices(_) = varying.rate { 2 } else { 0 });
        self.push(";\n");
        // Before 4.20 both ends must say it. In GLSL ES only an output may.
        if varying.is_invariant
            && (direction == Direction::Out || (!self.version.is_es() && self.version.number() < 420))
        {
            self.push("invariant ");
            self.push_name(name);
            self.push(";\n");
        }
    }

    fn interpolation(&mut self, interpolation: Interpolation) {
        self.push(match interpolation {
            Interpolation::Perspective(_) => "",
            Interpolation::Linear(_) => "noperspective ",
            Interpolation::Flat => "flat ",
        });
        self.push(match interpolation.sampling() {
            Sampling::Center => "",
            Sampling::Centroid => "centroid ",
            Sampling::Sample => "sample ",
        });
    }

    /// Declares a built-in, if there is something to say about it.
    fn built_in(&mut self, own: &BuiltInVariable) {
        let declaration = match own.promise {
            None if self.is_uniform(own) => "uniform int ",
            Some(Promise::Invariant) => "invariant ",
            Some(Promise::GreaterEqual) if self.has(Feature::ConservativeDepth) => "layout(depth_greater) out float ",
            Some(Promise::LessEqual) if self.has(Feature::ConservativeDepth) => "layout(depth_less) out float ",
            _ => return,
        };
        self.push(declaration);
        self.push_name(self.variables[own.variable.0 as usize]);
        self.push(";\n");
    }
}
