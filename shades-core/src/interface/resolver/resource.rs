//! Turns the module's resources into the things that the target binds, and takes their numbers back.

use super::{BindingKind, Faults, Resolver, ResourceRequest, Source};
use crate::error::ErrorKind;
use crate::graph::{ExplicitBinding, Handle, Role, Stages};
use crate::interface::UniformValues;
use crate::ir::{Module, Resource};
use crate::passes::Usage;
use crate::target::{Feature, Target};

/// One thing that the target binds.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub request: ResourceRequest,
    pub source: Source,
    /// How firmly it holds the binding in `request`.
    pub hold: Hold,
    /// Whether it is an array that is taken apart for naga.
    pub is_split: bool,
    /// Its position among the module's resources.
    resource: usize,
    /// For an OpenGL texture unit, its position among the pairs.
    pair: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hold {
    /// The binding is for any API. On OpenGL it gives way to the same number in another set.
    Portable,
    /// The binding names the target's API.
    ForApi,
    /// The binding is a resolver's answer.
    Answered,
    /// The resolver has refused the resource, which then takes no further part.
    Refused,
}

pub(super) fn gather(module: &Module, usage: &Usage, target: Target, faults: &mut Faults) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::with_capacity(module.resources.len() + usage.pairs.len());
    for (position, resource) in module.resources.iter().enumerate() {
        let slot = Slot::new(module, usage, target, position, resource);
        match slot.request.kind {
            BindingKind::UniformBuffer if resource.role == Role::Loose => join_block(&mut slots, slot, faults),
            BindingKind::Texture if !target.is_vulkan() && slot.request.is_used() => {
                // A texture needs a unit for each sampler that it is used with, and the first gets its fixed one.
                let mut binding = slot.request.binding;
                for (index, pair) in
                    usage.pairs.iter().enumerate().filter(|(_, pair)| pair.texture == resource.variable)
                {
                    let (sampler, used_in) =
                        (pair.sampler.map(|it| module.env_name(it)), Stages::of(module, pair.stages));
                    let request = ResourceRequest { sampler, used_in, binding: binding.take(), ..slot.request };
                    slots.push(Slot { request, pair: Some(index), ..slot });
                }
            }
            _ => slots.push(slot),
        }
    }
    slots
}

#[inline]
pub(super) fn kind_of(resource: &Resource, target: Target) -> BindingKind {
    match (resource.declared.field.ty.handle(), resource.role) {
        (Some((Handle::Texture(..), _)), _) => BindingKind::Texture,
        (Some((Handle::Image(..), _)), _) => BindingKind::Image,
        (Some(_), _) => BindingKind::Sampler,
        (_, Role::Loose) if !target.is_vulkan() => BindingKind::PlainUniform,
        (_, Role::Loose | Role::Uniform) => BindingKind::UniformBuffer,
        (_, Role::PushConstant) => BindingKind::PushConstant,
        _ => BindingKind::StorageBuffer,
    }
}

impl Slot {
    #[inline]
    fn new(module: &Module, usage: &Usage, target: Target, position: usize, resource: &Resource) -> Self {
        let kind = kind_of(resource, target);
        let count = match kind {
            BindingKind::PlainUniform => Some(module.types.uniform_locations(module[resource.variable].ty)),
            _ => resource.declared.field.ty.handle().and_then(|(_, len)| len),
        };
        let mut request = ResourceRequest {
            name: resource.name,
            sampler: None,
            group: resource.group,
            target,
            kind,
            count: count.unwrap_or(1),
            declared_in: Stages::of(module, resource.declarers),
            used_in: Stages::of(module, usage.variable(resource.variable)),
            set: resource.binding.set,
            binding: resource.binding.slot,
            location: resource.location.filter(|_| kind == BindingKind::PlainUniform),
        };
        if !request.has_binding() {
            (request.set, request.binding) = (None, None);
        }
        let hold = if resource.is_bound_for_api { Hold::ForApi } else { Hold::Portable };
        let is_split = module.memory.reader.split_len(resource.declared.field.ty).is_some();
        Self {
            request,
            source: (resource.file, resource.declared.line),
            hold,
            is_split,
            resource: position,
            pair: None,
        }
    }
}

/// On Vulkan all loose uniforms are one buffer.
#[cold]
fn join_block(slots: &mut Vec<Slot>, own: Slot, faults: &mut Faults) {
    let Some(Slot { request: block, .. }) = slots.iter_mut().find(|slot| slot.request.name == UniformValues::BLOCK)
    else {
        return slots.push(Slot { request: ResourceRequest { name: UniformValues::BLOCK, ..own.request }, ..own });
    };
    block.declared_in.0 |= own.request.declared_in.0;
    block.used_in.0 |= own.request.used_in.0;
    let binding = |request: &ResourceRequest| ExplicitBinding { set: request.set, slot: request.binding };
    match binding(block).merge(binding(&own.request)) {
        Some(both) => (block.set, block.binding) = (both.set, both.slot),
        None => faults.add(own.source, ErrorKind::Unsupported(
            "on Vulkan all loose uniforms are one buffer, and another gives it a different `#[binding(..)]`; keep one",
        )),
    }
}

#[cold]
pub(super) fn consult(slots: &mut [Slot], resolver: &mut dyn Resolver, faults: &mut Faults) {
    let mut order: Vec<_> = slots.iter_mut().collect();
    order.sort_by_cached_key(|Slot { request, .. }| {
        4 * u32::from(!request.is_used()) + 2 * u32::from(request.binding.is_none()) + u32::from(request.set.is_none())
    });
    for Slot { request, source, hold, .. } in order {
        if let Err(reason) = resolver.validate_resource(request) {
            faults.refuse(*source, request.name, reason);
            *hold = Hold::Refused;
        } else if request.has_binding() {
            if request.target.is_vulkan() {
                request.set = resolver.resolve_set(request).or(request.set);
            }
            if let Some(binding) = resolver.resolve_binding(request) {
                (request.binding, *hold) = (Some(binding), Hold::Answered);
            }
        } else if request.kind == BindingKind::PlainUniform && request.target.has(Feature::UniformLocations) {
            request.location = resolver.resolve_uniform_location(request).or(request.location);
        }
    }
}

/// Returns the unit of each texture pair.
pub(super) fn write_back(module: &mut Module, usage: &Usage, slots: &[Slot]) -> Vec<u32> {
    let mut units = Vec::new();
    for &Slot { ref request, resource, pair, .. } in slots {
        let binding =
            ExplicitBinding { set: request.set.filter(|_| request.target.is_vulkan()), slot: request.binding };
        if let Some(pair) = pair {
            units.resize(usage.pairs.len(), 0);
            units[pair] = binding.slot.unwrap_or(0);
        } else if request.kind == BindingKind::PlainUniform {
            module.resources[resource].location =
                request.location.filter(|_| request.target.has(Feature::UniformLocations));
        } else if module.resources[resource].role == Role::Loose {
            module.resources.iter_mut().filter(|own| own.role == Role::Loose).for_each(|own| own.binding = binding);
        } else {
            module.resources[resource].binding = binding;
        }
    }
    units
}
