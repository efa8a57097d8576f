//! The locations, components and indices of inputs and outputs.

use super::{Faults, Limits, Resolver, VaryingRequest};
use crate::error::ErrorKind;
use crate::graph::{Direction, StageKind};
use crate::ir::{Stage, Varying};
use crate::passes::Usage;

/// The inputs or the outputs of one stage.
pub(super) struct Side<'a> {
    varyings: &'a mut [Varying],
    stage: StageKind,
    direction: Direction,
    file: &'static str,
    /// Whether these are inputs that the stage before has settled.
    is_fed: bool,
}

pub(super) fn request<'a>(
    own: &'a Varying,
    stage: StageKind,
    direction: Direction,
    usage: &Usage,
) -> VaryingRequest<'a> {
    let Varying { ref name, variable, location, component, index, ty, .. } = *own;
    let (is_output, is_used) = (direction == Direction::Out, usage.variable(variable) != 0);
    VaryingRequest {
        name,
        stage,
        is_output,
        is_used,
        scalar: ty.scalar(),
        lanes: ty.lanes(),
        location,
        component,
        index,
    }
}

impl<'a> Side<'a> {
    #[inline]
    pub fn new(stages: &'a mut [Stage], position: usize, direction: Direction) -> Self {
        let (before, after) = stages.split_at_mut(position);
        let Stage { entry, file, inputs, outputs, .. } = &mut after[0];
        let feeder = before.last().filter(|_| direction == Direction::In);
        for (input, output) in inputs.iter_mut().zip(feeder.map_or(&[][..], |feeder| &feeder.outputs)) {
            (input.location, input.component) = (output.location, output.component);
        }
        let varyings = if direction == Direction::In { inputs } else { outputs };
        Self { varyings, stage: entry.kind, direction, file, is_fed: feeder.is_some() }
    }

    #[cold]
    pub fn consult(&mut self, usage: &Usage, resolver: &mut dyn Resolver, faults: &mut Faults) {
        let is_color = (self.stage, self.direction) == (StageKind::Fragment, Direction::Out);
        for own in &mut *self.varyings {
            let mut asked = request(own, self.stage, self.direction, usage);
            let answer = resolver.validate_varying(&asked).and_then(|()| {
                asked.location = resolver.resolve_location(&asked).or(asked.location);
                asked.component = resolver.resolve_component(&asked).or(asked.component);
                asked.index = resolver.resolve_index(&asked).or(asked.index);
                let component = asked.component.unwrap_or(0);
                if self.is_fed && (asked.location, component) != (own.location, own.component.unwrap_or(0)) {
                    Err("an input must be where the stage before writes it".into())
                } else if component > 4 - asked.lanes {
                    Err(format!("{} lanes from component {component} on do not fit the 4 of a location", asked.lanes))
                } else if asked.index.is_some_and(|index| index > is_color.into()) {
                    Err("only a fragment stage's output has an index, which is 0 or 1".into())
                } else {
                    Ok((asked.location, asked.component, asked.index))
                }
            });
            match answer {
                Ok(place) => (own.location, own.component, own.index) = place,
                Err(reason) => faults.refuse((self.file, own.line), &own.name, reason),
            }
        }
    }

    /// Gives each that has no location the lowest that is wholly free.
    #[inline]
    pub fn complete(self, limits: &Limits, faults: &mut Faults) {
        if self.is_fed {
            return;
        }
        let limit = match (self.stage, self.direction) {
            (StageKind::Vertex, Direction::In) => ("attribute locations", limits.attributes),
            (StageKind::Fragment, Direction::Out) => ("colour outputs", limits.color_outputs),
            _ => ("varying locations", limits.varyings),
        };
        let has_fixed = self.varyings.iter().any(|own| own.location.is_some());
        if has_fixed {
            self.check_overlaps(faults);
        }
        // For each input of the blend.
        let mut lowest = [0; 2];
        for position in 0..self.varyings.len() {
            let (fixed, input) = (self.varyings[position].location, self.varyings[position].blend_input());
            let location = fixed.unwrap_or_else(|| {
                let next = &mut lowest[usize::from(input.is_some())];
                while has_fixed
                    && self.varyings.iter().any(|own| (own.location, own.blend_input()) == (Some(*next), input))
                {
                    *next += 1;
                }
                core::mem::replace(next, *next + 1)
            });
            let own = &mut self.varyings[position];
            own.location = Some(location);
            faults.fit((self.file, own.line), &own.name, location.saturating_add(1), limit);
        }
    }

    fn check_overlaps(&self, faults: &mut Faults) {
        let lanes = |own: &Varying| ((1_u32 << own.ty.lanes()) - 1).unbounded_shl(own.component.unwrap_or(0));
        for (position, own) in self.varyings.iter().enumerate().filter(|(_, own)| own.location.is_some()) {
            let overlaps = |other: &&Varying| {
                (other.location, other.blend_input()) == (own.location, own.blend_input())
                    && lanes(other) & lanes(own) != 0
            };
            if let Some(earlier) = self.varyings[..position].iter().find(overlaps) {
                faults.add((self.file, own.line), ErrorKind::Overlap(earlier.name.to_string(), own.name.to_string()));
            }
        }
    }
}
