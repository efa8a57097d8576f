//! What a stage's inputs, outputs and resources ask of the target, once it is known which are used.

use crate::error::{Error, ErrorKind};
use crate::graph::{Interpolation, Sampling, StageKind};
use crate::ir::{Module, Stage, Varying};
use crate::passes::Usage;
use crate::target::{Feature, Target};

/// A resource that only dead code uses asks for nothing, so a specialised program can run on a lesser target.
pub(crate) fn require_for_resources(module: &mut Module, usage: &Usage) -> Result<(), Error> {
    for own in module.resources.iter().filter(|own| own.role.is_storage() || own.writers != 0) {
        let users =
            (0..).zip(&mut module.stages).filter(|(position, _)| usage.variable(own.variable) >> position & 1 == 1);
        for (position, stage) in users {
            let stores = match stage.entry.kind {
                _ if own.writers >> position & 1 == 0 => None,
                StageKind::Compute => None,
                StageKind::Fragment => Some(Feature::FragmentStores),
                _ => Some(Feature::VertexStores),
            };
            for feature in own.role.is_storage().then_some(Feature::StorageBuffers).into_iter().chain(stores) {
                stage.requirements.add(feature).map_err(|kind| Error {
                    kind,
                    file: own.file,
                    line: own.declared.line,
                })?;
            }
        }
    }
    Ok(())
}

pub(crate) fn check_stages(module: &mut Module, usage: &Usage, target: Target) -> Result<(), Error> {
    for stage in &mut module.stages {
        let Stage { file, ref inputs, ref outputs, ref built_ins, ref mut requirements, .. } = *stage;
        let at = |line| move |kind| Error { kind, file, line };
        // Both ends of a varying share one struct, so a stage can have built-ins that it never looks at.
        for own in built_ins.iter().filter(|own| usage.variable(own.variable) != 0 && !own.is_uniform(target)) {
            own.access.features.iter().try_for_each(|&feature| requirements.add(feature)).map_err(at(own.line))?;
        }
        for side in [inputs, outputs] {
            for varying in side.iter().filter(|varying| !is_plain(varying)) {
                features(varying).try_for_each(|feature| requirements.add(feature)).map_err(at(varying.line))?;
                check_neighbours(varying, side).map_err(at(varying.line))?;
            }
        }
    }
    Ok(())
}

fn is_plain(varying: &Varying) -> bool {
    matches!(varying.interpolation, Interpolation::DEFAULT | Interpolation::Flat)
        && varying.component.or(varying.index).is_none()
}

#[cold]
fn features(varying: &Varying) -> impl Iterator<Item = Feature> {
    let uses = [
        (matches!(varying.interpolation, Interpolation::Linear(_)), Feature::LinearInterpolation),
        (varying.interpolation.sampling() == Sampling::Sample, Feature::SampleShading),
        (varying.first_lane().is_some(), Feature::Components),
        (varying.blend_input().is_some(), Feature::DualSourceBlending),
    ];
    uses.into_iter().filter_map(|(is_used, feature)| is_used.then_some(feature))
}

#[cold]
fn check_neighbours(varying: &Varying, side: &[Varying]) -> Result<(), ErrorKind> {
    if varying.blend_input().is_some()
        && (side.iter().any(|other| other.location != Some(0) || !other.ty.is_float())
            || side.iter().all(|other| other.blend_input().is_some()))
    {
        return Err(ErrorKind::Unsupported(
            "dual-source blending takes two float outputs at location 0, with `index` 0 and 1, and no other colours",
        ));
    }
    let shares = |other: &&Varying| (other.location, other.blend_input()) == (varying.location, varying.blend_input());
    let kind = |own: &Varying| (own.ty.scalar(), own.interpolation, own.rate);
    match side.iter().filter(shares).find(|other| kind(other) != kind(varying)) {
        Some(other) => Err(ErrorKind::SharedLocation(other.name.to_string(), varying.name.to_string())),
        None => Ok(()),
    }
}
