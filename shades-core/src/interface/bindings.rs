//! Gives out locations and bindings: first the ones that the user fixed, then the lowest that are free.

use crate::error::{Error, ErrorKind};
use crate::graph::Role;
use crate::ir::{Module, Resource, Varying};
use crate::passes::Usage;
use crate::target::Target;
use core::ops::Range;

/// glslang's limits, which no device comes near.
const MAX_SET: u32 = 62;
const MAX_BINDING: u32 = 65_534;

/// Completes the module's locations and bindings. For OpenGL, returns the unit of each texture pair.
pub(crate) fn assign(module: &mut Module, usage: &Usage, target: Target) -> Result<Vec<u32>, Error> {
    let mut handed_on: &[Varying] = &[];
    for stage in &mut module.stages {
        let at_entry = |kind| Error { kind, file: stage.file, line: stage.entry.line };
        stage.inputs.iter_mut().zip(handed_on).for_each(|(input, output)| input.location = output.location);
        if handed_on.is_empty() {
            assign_locations(&mut stage.inputs).map_err(at_entry)?;
        }
        assign_locations(&mut stage.outputs).map_err(at_entry)?;
        handed_on = &stage.outputs;
    }
    check_explicit(&module.resources, target)?;
    if target.is_vulkan() {
        assign_vulkan(&mut module.resources, usage);
        return Ok(Vec::new());
    }
    Ok(assign_opengl(module, usage))
}

/// Replaces each `None` by the lowest number that is not taken.
fn fill_gaps<'a>(slots: impl Iterator<Item = &'a mut Option<u32>>, taken: &[u32]) {
    let mut free = (0..).filter(|slot| !taken.contains(slot));
    slots.filter(|slot| slot.is_none()).for_each(|slot| *slot = free.next());
}

fn assign_locations(varyings: &mut [Varying]) -> Result<(), ErrorKind> {
    let mut taken = Vec::new();
    let lanes = |varying: &Varying| ((1 << varying.ty.lanes()) - 1) << varying.component.unwrap_or(0);
    for (position, varying) in varyings.iter().enumerate().filter(|(_, varying)| varying.location.is_some()) {
        let overlaps = |other: &&Varying| {
            (other.location, other.blend_input()) == (varying.location, varying.blend_input())
                && lanes(other) & lanes(varying) != 0
        };
        if let Some(earlier) = varyings[..position].iter().find(overlaps) {
            return Err(ErrorKind::Overlap(earlier.name.to_string(), varying.name.to_string()));
        }
        taken.extend(varying.location.filter(|_| varying.blend_input().is_none()));
    }
    fill_gaps(varyings.iter_mut().map(|varying| &mut varying.location), &taken);
    Ok(())
}

/// OpenGL counts each kind of resource on its own. Samplers have no place there.
#[derive(Clone, Copy, PartialEq)]
enum Space {
    Uniform,
    Storage,
    Texture,
    Image,
    Sampler,
}

fn space(resource: &Resource) -> Space {
    use crate::graph::Handle;
    match (resource.declared.role, resource.declared.field.ty.handle()) {
        (Role::Uniform, _) => Space::Uniform,
        (_, Some((Handle::Sampler | Handle::SamplerComparison, _))) => Space::Sampler,
        (_, Some((Handle::Image(..), _))) => Space::Image,
        (Role::Handle, _) => Space::Texture,
        _ => Space::Storage,
    }
}

/// How many slots a resource takes.
fn width(resource: &Resource, target: Target) -> u32 {
    if target.is_vulkan() { 1 } else { count(resource) }
}

fn count(resource: &Resource) -> u32 {
    resource.declared.field.ty.handle().and_then(|(_, len)| len).unwrap_or(1)
}

fn meet(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}

/// Gives `slot` the start of the lowest gap of `len` numbers, unless it has a value.
fn fill_gap(slot: &mut Option<u32>, len: u32, taken: &mut Vec<Range<u32>>) {
    let mut free = 0..len;
    while let Some(other) = taken.iter().find(|other| meet(&free, other)) {
        free = other.end..other.end + len;
    }
    if slot.is_none() {
        *slot = Some(free.start);
        taken.push(free);
    }
}

fn set(resource: &Resource) -> u32 {
    resource.binding.set.unwrap_or(0)
}

fn check_explicit(resources: &[Resource], target: Target) -> Result<(), Error> {
    for (index, resource) in resources.iter().enumerate() {
        let fail = |kind| Err(Error { kind, file: resource.file, line: resource.declared.line });
        if set(resource) > MAX_SET {
            return fail(ErrorKind::Limit { what: "as the number of a set", limit: MAX_SET as usize });
        }
        let Some(slot) = resource.binding.slot else { continue };
        if slot > MAX_BINDING {
            return fail(ErrorKind::Limit { what: "as the number of a slot", limit: MAX_BINDING as usize });
        }
        let own = slot..slot + width(resource, target);
        let overlaps = |other: &&Resource| {
            other.binding.slot.is_some_and(|first| meet(&own, &(first..first + width(other, target))))
                && set(other) == set(resource)
                && (target.is_vulkan() || space(other) == space(resource))
        };
        if let Some(earlier) = resources[..index].iter().find(overlaps) {
            return fail(ErrorKind::Overlap(earlier.declared.field.name.into(), resource.declared.field.name.into()));
        }
    }
    Ok(())
}

fn assign_vulkan(resources: &mut [Resource], usage: &Usage) {
    let last_set = resources.iter().map(set).max().unwrap_or(0);
    for current in 0..=last_set {
        let taken: Vec<_> = resources
            .iter()
            .filter(|resource| set(resource) == current)
            .filter_map(|resource| resource.binding.slot)
            .collect();
        let live =
            resources.iter_mut().filter(|resource| set(resource) == current && usage.variable(resource.variable) != 0);
        fill_gaps(live.map(|resource| &mut resource.binding.slot), &taken);
    }
}

/// OpenGL has no sets. Where two sets use one slot, the first to be declared keeps it.
fn assign_opengl(module: &mut Module, usage: &Usage) -> Vec<u32> {
    let mut units = vec![None; usage.pairs.len()];
    for current in [Space::Uniform, Space::Storage, Space::Image, Space::Texture] {
        let mut taken = Vec::new();
        for resource in module.resources.iter_mut().filter(|resource| space(resource) == current) {
            let len = count(resource);
            resource.binding.slot.take_if(|&mut slot| taken.iter().any(|other| meet(&(slot..slot + len), other)));
            taken.extend(resource.binding.slot.map(|slot| slot..slot + len));
            resource.binding.set = None;
            // A texture that is used with several samplers needs a unit for each, and the first gets its slot.
            if let Some(first) = usage.pairs.iter().position(|pair| pair.texture == resource.variable) {
                units[first] = resource.binding.slot;
            }
        }
        if current == Space::Texture {
            for (unit, pair) in units.iter_mut().zip(&usage.pairs) {
                let len = module.types.element(module[pair.texture].ty).and_then(|(_, len)| len);
                fill_gap(unit, len.unwrap_or(1), &mut taken);
            }
        } else {
            let live = module
                .resources
                .iter_mut()
                .filter(|resource| space(resource) == current && usage.variable(resource.variable) != 0);
            for resource in live {
                let len = count(resource);
                fill_gap(&mut resource.binding.slot, len, &mut taken);
            }
        }
    }
    units.into_iter().flatten().collect()
}
