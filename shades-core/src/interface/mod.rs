//! Where a program meets the graphics API: locations, bindings, buffer layouts, and their reflection.

mod bindings;
mod layout;
mod reflection;
mod stage;

pub(crate) use bindings::assign;
pub(crate) use layout::check_offsets;
pub use layout::{BytesError, Layout, Packing, check_offset, from_bytes, to_bytes, vec_from_bytes};
pub(crate) use reflection::reflect;
pub use reflection::{Attribute, Reflection, Resource, ResourceKind, Stages, Step, TextureUnit, VertexBuffer};
pub(crate) use stage::check_stages;
