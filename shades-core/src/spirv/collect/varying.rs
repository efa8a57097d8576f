//! The variables of a stage's inputs and outputs.

use super::Collector;
use crate::graph::{BuiltIn, Direction, Interpolation, Promise, Sampling, ScopedHandle, StageKind};
use crate::ir::{BuiltInVariable, Rate, VarId, Varying};
use crate::spirv::words::Id;
use spirv::{Decoration, StorageClass};

impl<'a> Collector<'a> {
    fn built_in_of(&self, variable: VarId) -> &'a BuiltInVariable {
        self.stage.built_ins.iter().find(|own| own.variable == variable).expect("a stage lists its built-ins")
    }

    pub(super) fn built_in_storage(&self, variable: VarId) -> StorageClass {
        match self.built_in_of(variable).access.direction {
            Direction::In => StorageClass::Input,
            Direction::Out => StorageClass::Output,
        }
    }

    pub(super) fn decorate_varying(&mut self, variable: VarId, id: Id) {
        let stage = self.stage;
        match self.module[variable].handle {
            ScopedHandle::BuiltIn(_) => self.decorate_built_in(self.built_in_of(variable), id),
            ScopedHandle::Output(index) => {
                let output = &stage.outputs[usize::from(index)];
                self.decorate_place(output, id);
                self.decorate_if(output.is_invariant, id, Decoration::Invariant);
            }
            ScopedHandle::Input(index) => {
                let input = &stage.inputs[usize::from(index)];
                self.decorate_place(input, id);
                // Vulkan looks at the fragment stage's end alone.
                if input.interpolation != Interpolation::DEFAULT && stage.entry.kind == StageKind::Fragment {
                    input.interpolation.decorations().for_each(|decoration| self.decorate([id, decoration as u32]));
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn decorate_if(&mut self, applies: bool, id: Id, decoration: Decoration) {
        if applies {
            self.decorate([id, decoration as u32]);
        }
    }

    fn decorate_place(&mut self, varying: &Varying, id: Id) {
        self.decorate([id, Decoration::Location as u32, varying.location.unwrap_or(0)]);
        varying.first_lane().into_iter().for_each(|lane| self.decorate([id, Decoration::Component as u32, lane]));
        varying.blend_input().into_iter().for_each(|index| self.decorate([id, Decoration::Index as u32, index]));
        self.decorate_if(varying.rate == Rate::Patch, id, Decoration::Patch);
    }

    fn decorate_built_in(&mut self, own: &BuiltInVariable, id: Id) {
        self.decorate([id, Decoration::BuiltIn as u32, own.built_in.info().spirv as u32]);
        let is_interpolated = self.stage.entry.kind == StageKind::Fragment && own.access.direction == Direction::In;
        let is_integer = self.module[own.variable].ty.is_integer() || own.built_in == BuiltIn::SampleMask;
        self.decorate_if(is_interpolated && is_integer, id, Decoration::Flat);
        self.decorate_if(
            matches!(own.built_in, BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner),
            id,
            Decoration::Patch,
        );
        self.decorate_if(own.promise == Some(Promise::Invariant), id, Decoration::Invariant);
    }
}

impl Interpolation {
    pub(in crate::spirv) fn decorations(self) -> impl Iterator<Item = Decoration> {
        let all = [
            (self == Self::Flat, Decoration::Flat),
            (matches!(self, Self::Linear(_)), Decoration::NoPerspective),
            (self.sampling() == Sampling::Centroid, Decoration::Centroid),
            (self.sampling() == Sampling::Sample, Decoration::Sample),
        ];
        all.into_iter().filter_map(|(applies, decoration)| applies.then_some(decoration))
    }
}
