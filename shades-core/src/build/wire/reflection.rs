//! The parts of a reflection.

use super::{Input, Wire, choices, records, through};
use crate::graph::{ImageAccess, Stages};
use crate::interface::{Attribute, BindGroup, Fetch, Layout, Packing, PlainUniform, PushConstant, PushConstantRange};
use crate::interface::{Reflection, Resource, ResourceKind, SpecConstant, Step, TextureUnit, VertexParams};
use crate::target::{Glsl, Requirements, Spirv, Target};

records! {
    Reflection {
        attributes outputs resources unused texture_units plain_uniforms bind_groups push_constants push_constant_ranges
        spec_constants workgroup_size workgroup_memory primitive_size clip_distances writes_point_size
        base_instance_uniform source_files requirements vertex_params loose_uniforms
    }
    Attribute { name location component index scalar lanes }
    Resource { name kind set binding count stages block_name }
    TextureUnit { unit count dimension sample_type texture sampler stages uniform_name }
    PlainUniform { name glsl_name location lanes columns count stages scalar layout }
    BindGroup { name set resources }
    PushConstant { name layout stages }
    PushConstantRange { stages offset size }
    SpecConstant { name id layout stages }
    Fetch { name step stride offsets }
    Layout { ty packing offset }
    Requirements { target bits }
    Stages { 0 }
}

choices! {
    ResourceKind {
        0 Uniform { 0: layout },
        1 LooseUniforms { size: size },
        2 Storage { layout: layout, writable: writable },
        3 Texture { dimension: dimension, sample_type: sample_type, sampled: sampled },
        4 Image { dimension: dimension, format: format, access: access },
        5 Sampler { comparison: comparison }
    }
    ImageAccess { 0 ReadOnly, 1 WriteOnly, 2 ReadWrite }
    Packing { 0 Std140, 1 Std430 }
    Step { 0 Vertex, 1 Instance }
    Target { 0 Glsl { 0: version }, 1 Spirv { 0: version } }
}

through! {
    Glsl as usize: |own| *own as usize, |position| Glsl::ALL.get(position).copied();
    Spirv as usize: |own| *own as usize, |position| Spirv::ALL.get(position).copied();
    VertexParams as Vec<Fetch>: |own| own.fetches(), |all| Some(VertexParams::Loaded(all.leak()));
}
