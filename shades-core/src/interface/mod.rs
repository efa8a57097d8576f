//! Where a program meets the graphics API: locations, bindings, buffer layouts, and their reflection.

mod bindings;
mod layout;
mod reflection;

pub(crate) use bindings::assign;
pub use layout::{Layout, Packing, to_bytes};
pub(crate) use reflection::reflect;
pub use reflection::{Attribute, Reflection, Resource, ResourceKind, Stages, TextureUnit};
