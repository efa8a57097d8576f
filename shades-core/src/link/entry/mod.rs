//! Entry points: their resources, inputs and outputs, and the `main` that connects those to the body.

mod built_in;
mod group;
mod output;
mod primitive;
mod resource;
mod specialise;
#[cfg(test)]
mod tests;
mod varying;

use super::flow::Sink;
use super::{Flow, LibraryTypes, Linker};
use crate::error::ErrorKind;
use crate::few::Few;
use crate::graph::{Direction, Entry, Mode, Role, StageKind, Stages};
use crate::ir::{BuiltInVariable, ExprId, Function, FunctionId, Run, Stage, StageMask, Ty, Varying};
use crate::options::Settings;
use crate::target::{ClipConversion, Feature, Requirements, Target};
use core::mem::take;
use output::Adjustment;
pub(super) use specialise::check_given;

/// What the linker keeps about the stage that it is in.
pub(super) struct State {
    mode: Mode,
    workgroup_size: [u32; 3],
    clip_space: Option<ClipConversion>,
    inputs: Vec<Varying>,
    outputs: Vec<Varying>,
    built_ins: Vec<BuiltInVariable>,
    requirements: Requirements,
    /// Whether a function has needed something of the stage, so that the next stage must link it for itself.
    has_own_functions: bool,

    /// The type of the result, and where each of its scalars and vectors goes.
    result: Ty,
    places: Few<ExprId, 8>,
    /// The position among those of the one that is not written as it is.
    adjusted: Option<(usize, Adjustment)>,
    /// In a tessellation control stage, the index of the point that this invocation writes.
    control_point: Option<ExprId>,
    /// The array of vertices that the stage takes, if it takes one.
    vertices: Option<ExprId>,
    /// An output that a geometry stage sets for each vertex besides the user's, and its value.
    handed_on: Option<(ExprId, ExprId)>,
}

impl State {
    pub fn new(target: Target) -> Self {
        Self {
            mode: Mode::Plain,
            workgroup_size: [1; 3],
            clip_space: None,
            inputs: Vec::new(),
            outputs: Vec::new(),
            built_ins: Vec::new(),
            requirements: Requirements::none(target),
            has_own_functions: false,
            result: Ty::UNIT,
            places: Few::new(),
            adjusted: None,
            control_point: None,
            vertices: None,
            handed_on: None,
        }
    }

    fn varyings(&mut self, direction: Direction) -> &mut Vec<Varying> {
        if direction == Direction::In { &mut self.inputs } else { &mut self.outputs }
    }
}

impl Linker {
    /// Links a stage. `next` is the one after it, if that is in the program.
    pub(super) fn stage(
        &mut self,
        entry: &'static Entry,
        next: Option<&'static Entry>,
        settings: &Settings,
    ) -> Flow<()> {
        let function = (entry.graph)();
        self.frames.clear();
        if self.entry.has_own_functions {
            self.instances.forget();
        }
        self.entry = State {
            mode: entry.mode,
            workgroup_size: entry.workgroup_size,
            clip_space: settings.clip_space,
            ..State::new(self.target)
        };
        self.enter(function, LibraryTypes::NONE)?;
        (self.stage, self.interface_line) = (entry.kind, Some(entry.line));
        self.module.resources.reserve(entry.params.iter().filter(|param| param.role != Role::Input).count());
        self.settle_mode()?;
        self.declare_outputs(entry, next)?;

        let (body, _) = self.function_body(Sink::Outputs, |linker| {
            for (declared, param) in entry.params.iter().zip(function.params) {
                linker.interface_line = Some(declared.line);
                let val = match declared.role {
                    Role::Input => linker.input(&declared.field)?,
                    Role::Workgroup => linker.workgroup_variable(declared)?,
                    Role::SpecConstant(constant) => linker.spec_constant(declared, constant, &settings.given)?,
                    Role::Group(group) => linker.bind_group(declared, group)?,
                    _ => linker.resource(declared, None)?,
                };
                linker.bind_input(param.pattern, val)?;
            }
            if !linker.module.memory.workgroup.is_empty() {
                linker.clear_workgroup_memory(entry.workgroup_size.iter().product())?;
            }
            linker.interface_line = None;
            Ok(())
        })?;
        let State { mode, requirements, ref mut inputs, ref mut outputs, ref mut built_ins, .. } = self.entry;
        let (inputs, outputs, built_ins) = (take(inputs), take(outputs), take(built_ins));
        let main = FunctionId(self.module.functions.len() as u32);
        let stage = Stage { entry, file: function.file, mode, main, inputs, outputs, built_ins, requirements };
        self.module.functions.push(Function { source: function, params: Run::default(), output: Ty::UNIT, body });
        self.module.stages.push(stage);
        Ok(())
    }

    pub(super) fn workgroup_size(&self) -> [u32; 3] {
        self.entry.workgroup_size
    }

    /// Requires what the stage and its settings need.
    fn settle_mode(&mut self) -> Flow<()> {
        match &mut self.entry.mode {
            Mode::Plain if self.stage == StageKind::Compute => self.require(Feature::Compute),
            Mode::Plain => Ok(()),
            Mode::EarlyTests => self.require(Feature::EarlyFragmentTests),
            Mode::ControlPoints(_) => self.require(Feature::Tessellation),
            Mode::Tessellator(tessellator) => {
                // Vulkan's domain has `v` pointing down, so the same word would give the other order.
                tessellator.clockwise ^= self.target.is_vulkan();
                self.require(Feature::Tessellation)
            }
            &mut Mode::Geometry(emission) => {
                self.require(Feature::Geometry)?;
                if emission.invocations > 1 { self.require(Feature::GeometryInvocations) } else { Ok(()) }
            }
        }
    }

    /// Links more code for a function that these finished stages reach. Also returns what that needs of the target.
    pub(super) fn in_stages<T>(
        &mut self,
        stages: StageMask,
        link: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<(T, Requirements)> {
        // The fragment stage comes last, so what only it can do fails if another stage shares the function.
        self.stage = self.module.stages[stages.trailing_zeros() as usize].entry.kind;
        (self.entry.requirements, self.entry.has_own_functions) = (Requirements::none(self.target), false);
        let linked = link(self)?;
        if self.entry.has_own_functions && !stages.is_power_of_two() {
            return self
                .fail(ErrorKind::InvalidEdit("this code depends on its stage, but several stages share the function"));
        }
        Ok((linked, self.entry.requirements))
    }

    /// Records that the stage uses a feature, or fails if the target lacks it.
    pub(super) fn require(&mut self, feature: Feature) -> Flow<()> {
        self.entry.has_own_functions |= self.interface_line.is_none();
        self.entry.requirements.add(feature).or_else(|missing| self.fail(missing))
    }

    /// Fails unless the stage is one of these.
    pub(super) fn only_in(&mut self, allowed: &[StageKind], what: &'static str) -> Flow<()> {
        self.entry.has_own_functions = true;
        if allowed.contains(&self.stage) {
            return Ok(());
        }
        self.fail(ErrorKind::WrongStage { what, stage: self.stage, allowed: Stages::new(allowed) })
    }
}
