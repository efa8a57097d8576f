//! The entry point: its capabilities, interface and execution modes.

use super::{Collector, UNSET};
use crate::graph::{BuiltIn, Mode, Promise, StageKind};
use crate::spirv::debug::with_text;
use crate::spirv::words::{Id, instruction, text};
use crate::target::Requirements;
use spirv::{AddressingModel, Capability, ExecutionMode, ExecutionModel, MemoryModel, Op};

impl Collector<'_> {
    pub(super) fn preamble(&mut self, main: Id) {
        let stage = self.stage;
        for varying in stage.inputs.iter().chain(&stage.outputs) {
            if self.pointers[varying.variable.0 as usize] == UNSET {
                self.global_variable(varying.variable);
            }
        }
        let entry_point = self.out.first_word(Op::EntryPoint, 4 + self.interface.len());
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
        self.execution_modes(main);
    }

    fn execution_modes(&mut self, main: Id) {
        let (stage, preamble) = (self.stage, &mut self.out.sections.preamble);
        let mut set = |mode: ExecutionMode, operands: &[u32]| {
            preamble.extend([(operands.len() as u32 + 3) << 16 | Op::ExecutionMode as u32, main, mode as u32]);
            preamble.extend_from_slice(operands);
        };
        match stage.entry.kind {
            StageKind::Fragment => set(ExecutionMode::OriginUpperLeft, &[]),
            StageKind::Compute => set(ExecutionMode::LocalSize, &stage.entry.workgroup_size),
            _ => {}
        }
        match stage.mode {
            Mode::Plain => {}
            Mode::EarlyTests => set(ExecutionMode::EarlyFragmentTests, &[]),
            Mode::ControlPoints(points) => set(ExecutionMode::OutputVertices, &[points]),
            Mode::Tessellator(tessellator) => tessellator.names().for_each(|(_, mode)| set(mode, &[])),
            Mode::Geometry(emission) => {
                set(stage.entry.geometry_input().1, &[]);
                set(ExecutionMode::Invocations, &[emission.invocations]);
                set(emission.output().1, &[]);
                set(ExecutionMode::OutputVertices, &[emission.max_vertices as u32]);
            }
        }
        let depth = stage.built_ins.iter().find(|own| own.built_in == BuiltIn::FragDepth);
        if let Some(depth) = depth.filter(|depth| self.usage.variable(depth.variable) != 0) {
            set(ExecutionMode::DepthReplacing, &[]);
            match depth.promise {
                Some(Promise::GreaterEqual) => set(ExecutionMode::DepthGreater, &[]),
                Some(Promise::LessEqual) => set(ExecutionMode::DepthLess, &[]),
                _ => {}
            }
        }
    }
}

/// The capabilities, and then the extensions.
fn declare(requirements: Requirements, preamble: &mut Vec<u32>) {
    requirements.capabilities().for_each(|capability| instruction(preamble, Op::Capability, [capability]));
    for name in requirements.extensions() {
        with_text(preamble, Op::Extension, &[], name);
    }
}
