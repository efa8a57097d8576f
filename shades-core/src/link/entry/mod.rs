//! Entry points: their resources, inputs and outputs, and the `main` that connects those to the body.

mod resource;
mod varying;

use super::flow::Sink;
use super::value::Val;
use super::{Flow, LibraryTypes, Linker};
use crate::error::ErrorKind;
use crate::graph::{Direction, Entry, Role, StageKind};
use crate::ir::{Function, FunctionId, Run, Stage, Ty};
use crate::target::{Feature, Target};
use varying::Side;

impl Linker {
    pub(super) fn stage(&mut self, entry: &'static Entry) -> Flow<()> {
        let function = (entry.graph)();
        self.frames.clear();
        self.enter(function, LibraryTypes::NONE)?;
        (self.stage, self.interface_line) = (entry.kind, Some(entry.line));
        if entry.kind == StageKind::Compute {
            self.require(Feature::Compute)?;
        }
        let main = FunctionId(0);
        let mut stage =
            Stage { entry, file: function.file, main, inputs: Vec::new(), outputs: Vec::new(), built_ins: Vec::new() };
        self.outputs.clear();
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
        stage.main = FunctionId(self.module.functions.len() as u32);
        self.module.functions.push(Function { name: "main", params: Run::default(), output: Ty::UNIT, body });
        self.module.stages.push(stage);
        Ok(())
    }

    pub(super) fn require(&mut self, feature: Feature) -> Flow<()> {
        match self.target {
            Target::Glsl(target) if !self.target.has(feature) => {
                let first = feature.first_in(target).expect("only features that GLSL has are required");
                self.fail(ErrorKind::MissingFeature { feature, target, first })
            }
            _ => Ok(()),
        }
    }
}
