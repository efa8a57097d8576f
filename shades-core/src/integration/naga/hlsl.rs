//! HLSL. A resource's register is its binding, and its space is its set.

use super::read::Stage;
use super::{HostSlot, Source, bindings};
use crate::error::Error;
use crate::interface::Reflection;
use naga::back::hlsl::{self, BindTarget, FragmentEntryPoint, SamplerIndexBufferKey};
use naga::{Binding, BuiltIn};

pub(super) fn write(stage: &Stage, next: Option<&Stage>, reflection: &Reflection) -> Result<Source, Error> {
    let target = |set: u32, register| BindTarget { space: set as u8, register, ..BindTarget::default() };
    let mut slots: Vec<_> = stage.resources(reflection).map(HostSlot::of).collect();
    let mut options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_0,
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: false,
        ..hlsl::Options::default()
    };
    for binding in stage.resources(reflection).flat_map(bindings) {
        options.binding_map.insert(binding, target(binding.group, binding.binding));
        options.sampler_buffer_binding_map.insert(SamplerIndexBufferKey { group: binding.group }, target(0, 0));
    }
    let all = reflection.resources.iter().chain(reflection.bind_groups.iter().flat_map(|group| &group.resources));
    let set = all.map(|resource| resource.set + 1).max().unwrap_or(0);
    let mut extra = |name, index| {
        slots.push(HostSlot { name, set, index });
        target(set, index)
    };
    options.immediates_target = stage.has_push_constants().then(|| extra(HostSlot::PUSH_CONSTANTS, 0));
    options.special_constants_binding = needs_draw_constants(stage).then(|| extra(HostSlot::DRAW_CONSTANTS, 1));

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
