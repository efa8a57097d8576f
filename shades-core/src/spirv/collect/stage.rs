//! The entry point: its capabilities, execution modes, inputs and outputs.

use super::{Collector, UNSET};
use crate::graph::{BuiltIn, ScopedHandle, StageKind};
use crate::ir::VarId;
use crate::spirv::words::{Id, instruction, text};
use crate::target::Requirements;
use spirv::{AddressingModel, Capability, Decoration, ExecutionMode, ExecutionModel, MemoryModel, Op};

impl Collector<'_> {
    pub(super) fn decorate_varying(&mut self, variable: VarId, id: Id) {
        let (declared, stage) = (&self.module[variable], self.stage);
        let location = |varyings: &[crate::ir::Varying], index: u16| varyings[usize::from(index)].location.unwrap_or(0);
        match declared.handle {
            ScopedHandle::BuiltIn(built_in) => {
                self.decorate([id, Decoration::BuiltIn as u32, built_in.info().spirv as u32])
            }
            ScopedHandle::Output(index) => {
                self.decorate([id, Decoration::Location as u32, location(&stage.outputs, index)])
            }
            ScopedHandle::Input(index) => {
                self.decorate([id, Decoration::Location as u32, location(&stage.inputs, index)]);
                if stage.entry.kind == StageKind::Fragment && declared.ty.is_integer() {
                    self.decorate([id, Decoration::Flat as u32]);
                }
            }
            _ => {}
        }
    }

    pub(super) fn preamble(&mut self, main: Id) {
        let stage = self.stage;
        for varying in stage.inputs.iter().chain(&stage.outputs) {
            if self.pointers[varying.variable.0 as usize] == UNSET {
                self.global_variable(varying.variable);
            }
        }
        let entry_point = self.first_word(Op::EntryPoint, 4 + self.interface.len());
        let preamble = &mut self.out.sections.preamble;
        instruction(preamble, Op::Capability, [Capability::Shader as u32]);
        if self.queries_images {
            instruction(preamble, Op::Capability, [Capability::ImageQuery as u32]);
        }
        if !stage.requirements.is_empty() {
            declare(stage.requirements, preamble);
        }
        if let Some(import) = self.import {
            let [a, b, c, d] = const { text("GLSL.std.450") };
            instruction(preamble, Op::ExtInstImport, [import, a, b, c, d]);
        }
        instruction(preamble, Op::MemoryModel, [AddressingModel::Logical as u32, MemoryModel::GLSL450 as u32]);
        let model = match stage.entry.kind {
            StageKind::Vertex => ExecutionModel::Vertex,
            StageKind::TessControl => ExecutionModel::TessellationControl,
            StageKind::TessEvaluation => ExecutionModel::TessellationEvaluation,
            StageKind::Geometry => ExecutionModel::Geometry,
            StageKind::Fragment => ExecutionModel::Fragment,
            StageKind::Compute => ExecutionModel::GLCompute,
        };
        preamble.extend([entry_point, model as u32, main]);
        preamble.extend(const { text::<2>("main") });
        preamble.extend(&self.interface);

        let [x, y, z] = stage.entry.workgroup_size;
        match stage.entry.kind {
            StageKind::Vertex | StageKind::TessControl | StageKind::TessEvaluation | StageKind::Geometry => {}
            StageKind::Fragment => {
                instruction(preamble, Op::ExecutionMode, [main, ExecutionMode::OriginUpperLeft as u32])
            }
            StageKind::Compute => {
                instruction(preamble, Op::ExecutionMode, [main, ExecutionMode::LocalSize as u32, x, y, z])
            }
        }
        let writes_depth = |&variable: &VarId| {
            self.module[variable].handle == ScopedHandle::BuiltIn(BuiltIn::FragDepth)
                && self.pointers[variable.0 as usize] != UNSET
        };
        if stage.built_ins.iter().any(writes_depth) {
            instruction(preamble, Op::ExecutionMode, [main, ExecutionMode::DepthReplacing as u32]);
        }
    }
}

/// The capabilities, and then the extensions.
fn declare(requirements: Requirements, preamble: &mut Vec<u32>) {
    requirements.capabilities().for_each(|capability| instruction(preamble, Op::Capability, [capability]));
    for name in requirements.extensions() {
        let (words, rest) = name.as_bytes().as_chunks();
        preamble.push((words.len() as u32 + 2) << 16 | Op::Extension as u32);
        preamble.extend(words.iter().map(|&word| u32::from_le_bytes(word)));
        preamble.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
    }
}
