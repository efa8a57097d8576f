//! Entry points: their resources, inputs and outputs, and the `main` that connects those to the body.

mod resource;
mod varying;

use super::flow::Sink;
use super::value::Val;
use super::{Flow, LibraryTypes, Linker};
use crate::error::ErrorKind;
use crate::graph::{Direction, Entry, Role, StageKind, Stages};
use crate::ir::{ExprId, Function, FunctionId, Run, Stage, Ty};
use crate::target::{Feature, Requirements, Target};
use varying::Side;

/// What the linker keeps about the stage that it is in.
pub(super) struct State {
    /// The places that the stage's result goes to, one for each of its scalars and vectors.
    outputs: Vec<ExprId>,
    requirements: Requirements,
    /// Whether a function has needed something of the stage, so that the next stage must link it for itself.
    has_own_functions: bool,
}

impl State {
    pub fn new(target: Target) -> Self {
        Self { outputs: Vec::new(), requirements: Requirements::none(target), has_own_functions: false }
    }
}

impl Linker {
    pub(super) fn stage(&mut self, entry: &'static Entry) -> Flow<()> {
        let function = (entry.graph)();
        self.frames.clear();
        if core::mem::take(&mut self.entry.has_own_functions) {
            self.instances.forget();
        }
        let requirements = Requirements::none(self.target);
        self.entry.requirements = requirements;
        self.enter(function, LibraryTypes::NONE)?;
        (self.stage, self.interface_line) = (entry.kind, Some(entry.line));
        if entry.kind == StageKind::Compute {
            self.require(Feature::Compute)?;
        }
        let main = FunctionId(0);
        let mut stage = Stage {
            entry,
            file: function.file,
            main,
            inputs: Vec::new(),
            outputs: Vec::new(),
            built_ins: Vec::new(),
            requirements,
        };
        self.entry.outputs.clear();
        self.interface(
            &entry.kind.output(entry.output),
            &mut Side { direction: Direction::Out, stage: &mut stage, location: None },
        )?;

        let (body, _) = self.function_body(Sink::Outputs, |linker| {
            for (declared, param) in entry.params.iter().zip(function.params) {
                linker.interface_line = Some(declared.line);
                let val = match declared.role {
                    Role::Input => Val::Value(linker.interface(
                        &declared.field,
                        &mut Side { direction: Direction::In, stage: &mut stage, location: None },
                    )?),
                    _ => linker.resource(declared)?,
                };
                linker.bind_input(param.pattern, val)?;
            }
            linker.interface_line = None;
            Ok(())
        })?;
        stage.requirements = self.entry.requirements;
        stage.main = FunctionId(self.module.functions.len() as u32);
        self.module.functions.push(Function { name: "main", params: Run::default(), output: Ty::UNIT, body });
        self.module.stages.push(stage);
        Ok(())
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
