//! HLSL. A resource's register is its binding, and its space is its set.
//!
//! A large array has one binding but takes a register for each element, so it gets a space of its own.

use super::read::Stage;
use super::{HostSlot, Source, bindings};
use crate::error::{Error, ErrorKind};
use crate::interface::{Reflection, Resource};
use naga::back::hlsl::{self, BindTarget, FragmentEntryPoint, SamplerIndexBufferKey};
use naga::{Binding, BuiltIn};

pub(super) fn write(stage: &Stage, next: Option<&Stage>, reflection: &Reflection) -> Result<Source, Error> {
    let target = |set: u32, register| BindTarget { space: set as u8, register, ..BindTarget::default() };
    // The spaces after the sets: one for the constants, and then those of the arrays.
    let set = reflection.layout_entries().map(|(resource, _)| resource.set + 1).max().unwrap_or(0);
    let arrays = || reflection.layout_entries().map(|(resource, _)| resource).filter(|it| it.is_binding_array());
    let slot = |resource: &Resource| match arrays().position(|array| array.name == resource.name) {
        Some(position) => HostSlot { name: resource.name, set: set + 1 + position as u32, index: 0 },
        None => HostSlot::of(resource),
    };
    let mut slots: Vec<_> = stage.resources(reflection).map(slot).collect();
    let mut options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_0,
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: false,
        ..hlsl::Options::default()
    };
    for (resource, slot) in stage.resources(reflection).zip(&slots) {
        for (binding, register) in bindings(resource).zip(slot.index..) {
            options.binding_map.insert(binding, target(slot.set, register));
            options.sampler_buffer_binding_map.insert(SamplerIndexBufferKey { group: binding.group }, target(0, 0));
        }
    }
    let mut extra = |name, index| {
        slots.push(HostSlot { name, set, index });
        target(set, index)
    };
    options.immediates_target = stage.has_push_constants().then(|| extra(HostSlot::PUSH_CONSTANTS, 0));
    options.special_constants_binding = needs_draw_constants(stage).then(|| extra(HostSlot::DRAW_CONSTANTS, 1));
    if let Some(slot) = slots.iter().find(|slot| slot.set > u8::MAX.into()) {
        let (name, what) = (slot.name.to_owned(), "register spaces in naga's HLSL");
        return Err(stage.origin.error(ErrorKind::DeviceLimit { name, what, limit: 256 }));
    }

    let (mut text, pipeline) = (String::new(), hlsl::PipelineOptions::default());
    let fragment = next.and_then(|next| FragmentEntryPoint::new(&next.module, "main"));
    let written =
        hlsl::Writer::new(&mut text, &options, &pipeline).write(&stage.module, &stage.info, fragment.as_ref());
    let mut names = written.map_err(|error| stage.origin.refusal(&error))?.entry_point_names;
    let entry_point = names.remove(0).map_err(|error| stage.origin.refusal(&error))?;
    Ok(Source { text: with_plain_samplers(&text), entry_point, slots, ..Source::default() })
}

/// Direct3D counts vertices and instances from 0, and does not tell the size of a dispatch.
fn needs_draw_constants(stage: &Stage) -> bool {
    use BuiltIn::{InstanceIndex, NumWorkGroups, VertexIndex};
    let mut inputs = stage.module.entry_points[0].function.arguments.iter();
    inputs.any(|it| matches!(it.binding, Some(Binding::BuiltIn(VertexIndex | InstanceIndex | NumWorkGroups))))
}

/// naga finds each sampler in a heap, through a buffer of indices that only wgpu fills. This gives it a register.
fn with_plain_samplers(text: &str) -> String {
    const HEAPS: [&str; 3] = [
        "SamplerState nagaSamplerHeap[",
        "SamplerComparisonState nagaComparisonSamplerHeap[",
        "StructuredBuffer<uint> nagaGroup",
    ];
    // `static const SamplerState linear = nagaSamplerHeap[nagaGroup0SamplerIndexArray[2]];`
    let declaration = |line: &str| {
        let (declared, place) = line.strip_prefix("static const Sampler")?.split_once(" = naga")?;
        let (set, binding) = place.split_once("[nagaGroup")?.1.strip_suffix("]];")?.split_once("SamplerIndexArray[")?;
        Some(format!("Sampler{declared} : register(s{binding}, space{set});"))
    };
    let kept = text.lines().filter(|line| !HEAPS.iter().any(|heap| line.starts_with(heap)));
    kept.map(|line| declaration(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
}
