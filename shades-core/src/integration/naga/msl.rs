//! MSL. Metal has no sets: each stage counts its buffers, textures and samplers from 0.

use super::read::Stage;
use super::{HostSlot, Source, bindings};
use crate::error::{Error, ErrorKind};
use crate::graph::{ImageAccess, StageKind};
use crate::interface::{Reflection, ResourceKind};
use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources};

/// The kinds of slot, with how many Metal gives a stage.
const KINDS: [(&str, u32); 3] = [("buffers in Metal", 31), ("textures in Metal", 128), ("samplers in Metal", 16)];
const BUFFERS: usize = 0;
const TEXTURES: usize = 1;
const SAMPLERS: usize = 2;

pub(super) fn write(stage: &Stage, reflection: &Reflection) -> Result<Source, Error> {
    let (mut source, mut map, mut taken) = (Source::default(), EntryPointResources::default(), [0; 3]);
    let mut take = |name: &'static str, kind: usize, count: u32| {
        let (index, (what, limit)) = (taken[kind], KINDS[kind]);
        taken[kind] += count;
        source.slots.push(HostSlot { name, set: 0, index });
        if taken[kind] <= limit {
            return Ok(index as u8);
        }
        Err(stage.origin.error(ErrorKind::DeviceLimit { name: name.to_owned(), what, limit }))
    };
    if stage.kind == StageKind::Vertex {
        reflection.vertex_buffers().iter().try_for_each(|buffer| take(buffer.name, BUFFERS, 1).map(drop))?;
    }
    for resource in stage.resources(reflection) {
        let (kind, mutable) = match resource.kind {
            // A large array is an argument buffer.
            ResourceKind::Texture { .. } if resource.is_binding_array() => (BUFFERS, false),
            ResourceKind::Texture { .. } => (TEXTURES, false),
            ResourceKind::Image { access, .. } => (TEXTURES, access != ImageAccess::ReadOnly),
            ResourceKind::Sampler { .. } => (SAMPLERS, false),
            kind => (BUFFERS, matches!(kind, ResourceKind::Storage { writable: true, .. })),
        };
        for (binding, index) in bindings(resource).zip(take(resource.name, kind, resource.bindings_for_naga())?..) {
            let [buffer, texture, sampler] = [BUFFERS, TEXTURES, SAMPLERS].map(|own| (own == kind).then_some(index));
            let sampler = sampler.map(BindSamplerTarget::Resource);
            map.resources.insert(binding, BindTarget { buffer, texture, sampler, mutable, ..BindTarget::default() });
        }
    }
    if stage.has_push_constants() {
        map.immediates_buffer = Some(take(HostSlot::PUSH_CONSTANTS, BUFFERS, 1)?);
    }
    let sized_buffers = sized_buffers(stage, reflection);
    if !sized_buffers.is_empty() {
        map.sizes_buffer = Some(take(HostSlot::BUFFER_SIZES, BUFFERS, 1)?);
    }
    let options = msl::Options {
        lang_version: (2, 4),
        per_entry_point_map: [("main".to_owned(), map)].into(),
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: false,
        ..msl::Options::default()
    };
    let written = msl::write_string(&stage.module, &stage.info, &options, &msl::PipelineOptions::default());
    let (text, mut info) = written.map_err(|error| stage.origin.refusal(&error))?;
    let entry_point = info.entry_point_names.remove(0).map_err(|error| stage.origin.refusal(&error))?;
    let shared = stage.module.global_variables.iter().filter(|(_, it)| it.space == naga::AddressSpace::WorkGroup);
    let sizes = shared.map(|(_, it)| stage.module.types[it.ty].inner.size(stage.module.to_ctx()).next_multiple_of(16));
    Ok(Source { text, entry_point, sized_buffers, threadgroup_memory: sizes.collect(), ..source })
}

/// Those that end in a run-time array, in the module's order.
fn sized_buffers(stage: &Stage, reflection: &Reflection) -> Vec<&'static str> {
    let types = &stage.module.types;
    let sized = stage.module.global_variables.iter().filter(|(_, it)| types[it.ty].inner.is_dynamically_sized(types));
    let name = |binding| stage.resources(reflection).find(|it| bindings(it).next() == binding).map(|it| it.name);
    sized.filter_map(|(_, global)| name(global.binding)).collect()
}
