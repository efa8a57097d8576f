//! What a shader asks of the device.

use super::layout::{Set, is_writable};
use super::{PipelineError, Shader};
use crate::graph::StageKind;
use crate::target::Feature;
use wgpu::{
    BindingType, BufferBindingType, Features, ShaderStages, StorageTextureAccess,
    TextureFormatFeatureFlags as FormatFlags,
};

const FEATURES: [(Feature, Features); 6] = [
    (Feature::ClipDistances, Features::CLIP_DISTANCES),
    // Of what needs this, wgpu has only `primitive_index`; and of the next, `draw_index`.
    (Feature::Geometry, Features::PRIMITIVE_INDEX),
    (Feature::DrawParameters, Features::SHADER_DRAW_INDEX),
    (Feature::DualSourceBlending, Features::DUAL_SOURCE_BLENDING),
    (Feature::EarlyFragmentTests, Features::SHADER_EARLY_DEPTH_TEST),
    (Feature::Subgroups, Features::SUBGROUP),
];

impl<P> Shader<P> {
    /// The features that the device must have.
    pub fn features(&self) -> Features {
        let used = FEATURES.iter().filter(|&&(own, _)| self.reflection.requirements.contains(own));
        let mut features = used.fold(Features::empty(), |all, &(_, feature)| all | feature);
        features.set(Features::IMMEDIATES, !self.reflection.push_constants.is_empty());
        self.sets()
            .iter()
            .flat_map(|set| &*set.members)
            .fold(features, |all, member| all | entry_features(&member.entry))
    }

    /// Adds the shader's features to a request for a device, and raises the limits that are too low for it.
    pub fn require(&self, descriptor: &mut wgpu::DeviceDescriptor) {
        descriptor.required_features |= self.features();
        self.raise(&mut descriptor.required_limits);
    }

    pub(super) fn check(&self, device: &wgpu::Device) -> Result<(), PipelineError> {
        self.sets().iter().try_for_each(check_arrays)?;
        let missing = self.features() - device.features();
        if !missing.is_empty() {
            return Err(PipelineError::MissingFeatures(missing));
        }
        let (mut needed, mut outcome) = (device.limits(), Ok(()));
        self.raise(&mut needed);
        needed.check_limits_with_fail_fn(&device.limits(), true, |name, needed, _| {
            outcome = Err(PipelineError::Limit { name, needed });
        });
        outcome
    }

    fn raise(&self, limits: &mut wgpu::Limits) {
        let (sets, [x, y, z]) = (self.sets(), self.reflection.workgroup_size.unwrap_or_default());
        let members = || sets.iter().flat_map(|set| &*set.members);
        let most_in = |stages: ShaderStages, is_counted: fn(BindingType) -> bool| {
            let counted = || members().filter(|it| it.entry.count.is_none() && is_counted(it.entry.ty));
            let in_stage =
                |stage| counted().filter(|it| it.entry.visibility.contains(stage)).map(|it| it.entries).sum();
            stages.iter().map(in_stage).max().unwrap_or(0)
        };
        let (all, vertex, fragment) = (ShaderStages::all(), ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        let is_image = |ty| matches!(ty, BindingType::StorageTexture { .. });
        let is_storage = |ty| matches!(ty, BindingType::Buffer { ty: BufferBindingType::Storage { .. }, .. });
        let (groups, vertex_buffers) = (sets.last().map_or(0, |set| set.number + 1), self.vertex_layouts.len() as u32);
        let attributes = self.vertex_layouts.iter().flat_map(|it| &it.attributes);
        let needs = [
            (&mut limits.max_immediate_size, self.immediate_size()),
            (&mut limits.max_bind_groups, groups),
            (&mut limits.max_bind_groups_plus_vertex_buffers, groups + vertex_buffers),
            (
                &mut limits.max_bindings_per_bind_group,
                members().map(|it| it.entry.binding + it.entries).max().unwrap_or(0),
            ),
            (&mut limits.max_vertex_buffers, vertex_buffers),
            (&mut limits.max_vertex_attributes, attributes.map(|it| it.shader_location + 1).max().unwrap_or(0)),
            (
                &mut limits.max_vertex_buffer_array_stride,
                self.vertex_layouts.iter().map(|it| it.stride).max().unwrap_or(0),
            ),
            (&mut limits.max_inter_stage_shader_variables, self.varying_locations()),
            (
                &mut limits.max_color_attachments,
                self.reflection.outputs.iter().map(|it| it.location + 1).max().unwrap_or(0),
            ),
            (&mut limits.max_compute_workgroup_size_x, x),
            (&mut limits.max_compute_workgroup_size_y, y),
            (&mut limits.max_compute_workgroup_size_z, z),
            (&mut limits.max_compute_invocations_per_workgroup, x * y * z),
            (&mut limits.max_compute_workgroup_storage_size, self.reflection.workgroup_memory as u32),
            (
                &mut limits.max_binding_array_elements_per_shader_stage,
                members().filter_map(|it| it.entry.count).map(u32::from).sum(),
            ),
            (
                &mut limits.max_sampled_textures_per_shader_stage,
                most_in(all, |ty| matches!(ty, BindingType::Texture { .. })),
            ),
            (&mut limits.max_samplers_per_shader_stage, most_in(all, |ty| matches!(ty, BindingType::Sampler(_)))),
            (&mut limits.max_storage_textures_per_shader_stage, most_in(all, is_image)),
            (&mut limits.max_storage_textures_in_vertex_stage, most_in(vertex, is_image)),
            (&mut limits.max_storage_textures_in_fragment_stage, most_in(fragment, is_image)),
            (&mut limits.max_storage_buffers_per_shader_stage, most_in(all, is_storage)),
            (&mut limits.max_storage_buffers_in_vertex_stage, most_in(vertex, is_storage)),
            (&mut limits.max_storage_buffers_in_fragment_stage, most_in(fragment, is_storage)),
            (&mut limits.max_uniform_buffers_per_shader_stage, most_in(all, is_uniform)),
            (
                &mut limits.max_dynamic_uniform_buffers_per_pipeline_layout,
                members().filter(|it| it.is_dynamic()).count() as u32,
            ),
        ];
        needs.into_iter().for_each(|(limit, needed)| *limit = needed.max(*limit));
        let uniforms = members().filter(|it| is_uniform(it.entry.ty)).map(|it| it.least_size);
        limits.max_uniform_buffer_binding_size = uniforms.fold(limits.max_uniform_buffer_binding_size, u64::max);
    }

    /// How many locations the vertex stage's outputs reach over.
    fn varying_locations(&self) -> u32 {
        let Some(stage) = self.stages.iter().find(|it| it.kind == StageKind::Vertex) else { return 0 };
        let result = stage.module.entry_points[0].function.result.as_ref();
        let Some(naga::TypeInner::Struct { members, .. }) = result.map(|it| &stage.module.types[it.ty].inner) else {
            return 0;
        };
        let end = |member: &naga::StructMember| match member.binding {
            Some(naga::Binding::Location { location, .. }) => location + 1,
            _ => 0,
        };
        members.iter().map(end).max().unwrap_or(0)
    }

    /// The bytes of push constants, with the padding that wgpu counts after the last.
    pub(super) fn immediate_size(&self) -> u32 {
        let sizes = self.stages.iter().flat_map(|stage| {
            let pushed =
                stage.module.global_variables.iter().filter(|(_, it)| it.space == naga::AddressSpace::Immediate);
            pushed.map(|(_, global)| stage.module.types[global.ty].inner.size(stage.module.to_ctx()))
        });
        sizes.max().unwrap_or(0)
    }
}

fn is_uniform(ty: BindingType) -> bool {
    matches!(ty, BindingType::Buffer { ty: BufferBindingType::Uniform, .. })
}

fn check_arrays(set: &Set) -> Result<(), PipelineError> {
    let array = set.members.iter().find(|it| it.entry.count.is_some());
    let Some((array, uniform)) = array.zip(set.members.iter().find(|it| is_uniform(it.entry.ty))) else {
        return Ok(());
    };
    let reason = format!(
        "has more than 16 textures, so wgpu cannot put it in one set with `{}`; \
        give it a bind group or a `#[binding(set = ..)]` of its own",
        uniform.name
    );
    Err(PipelineError::Mismatch { name: array.name, reason })
}

fn entry_features(entry: &wgpu::BindGroupLayoutEntry) -> Features {
    let mut features = Features::empty();
    if entry.count.is_some() {
        features =
            Features::TEXTURE_BINDING_ARRAY | Features::SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING;
    }
    if is_writable(entry.ty) && entry.visibility.contains(wgpu::ShaderStages::VERTEX) {
        features |= Features::VERTEX_WRITABLE_STORAGE;
    }
    if let BindingType::StorageTexture { access, format, .. } = entry.ty {
        features |= format.required_features();
        let needed = match access {
            StorageTextureAccess::ReadOnly => FormatFlags::STORAGE_READ_ONLY,
            StorageTextureAccess::WriteOnly => FormatFlags::STORAGE_WRITE_ONLY,
            _ => FormatFlags::STORAGE_READ_WRITE,
        };
        if !format.guaranteed_format_features(features).flags.contains(needed) {
            features |= Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
        }
    }
    features
}
