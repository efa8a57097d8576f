//! Where a program meets the graphics API: locations, bindings, buffer layouts, and their reflection.

mod layout;
mod members;
mod naga;
mod reflection;
mod resolver;
mod stage;

pub use layout::{BytesError, Layout, Packing, check_offset, from_bytes, to_bytes, vec_from_bytes};
pub(crate) use layout::{check_offsets, rules::Members};
pub(crate) use members::place_members;
pub(crate) use naga::check_for_naga;
pub(crate) use reflection::reflect;
#[cfg(feature = "build")]
pub(crate) use reflection::stage::{Fetch, VertexParams};
pub use reflection::{Attribute, Reflection, Resource, ResourceKind, Stages, Step, TextureUnit, VertexBuffer};
pub use reflection::{
    BindGroup, PlainUniform, PushConstant, PushConstantRange, SpecConstant, UniformData, UniformValues,
};
pub use resolver::{BindingKind, Limits, Resolver, ResourceRequest, Shift, VaryingRequest};
pub(crate) use resolver::{Rules, Units, resolve};
pub(crate) use stage::{check_stages, require_for_resources};
