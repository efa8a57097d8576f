//! The kinds of resource, and the checks on them that rustc runs at compile time.

use super::Type;

/// Where an entry point's argument comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Vertex attributes, varyings or built-ins.
    Input,
    /// `#[uniform] &T`
    Uniform,
    /// `#[storage] &T`
    Storage,
    /// `#[storage] &mut T`
    StorageMut,
    /// A texture or sampler.
    Handle,
}

impl Role {
    /// Panics if a resource in this role cannot have the type.
    #[track_caller]
    pub(super) const fn check(self, ty: &Type) {
        match self {
            Role::Input => {}
            Role::Handle => assert!(
                matches!(ty, Type::Handle(_)),
                "an entry point's reference must be a texture or sampler, or have `#[uniform]` or `#[storage]`"
            ),
            Role::Uniform => {
                assert!(
                    !matches!(ty, Type::Slice(_)),
                    "a uniform needs a fixed size: use an array, or `#[storage]` for a slice"
                );
                check_buffer(ty);
                crate::interface::check_offsets(ty);
            }
            Role::Storage | Role::StorageMut => check_buffer(match ty {
                Type::Slice(element) => element,
                whole => whole,
            }),
        }
    }
}

#[track_caller]
const fn check_buffer(ty: &Type) {
    assert!(is_data(ty), "a buffer holds plain data only: no textures, samplers, slices or `&mut`");
    assert!(!is_empty(ty), "a buffer cannot be empty");
}

pub(super) const fn is_data(ty: &Type) -> bool {
    match ty {
        Type::Scalar(_) | Type::Vector(..) | Type::Matrix(_) => true,
        Type::Array(element, _) => is_data(element),
        Type::Tuple(_) | Type::Struct(_) | Type::Enum(_) => {
            let mut index = 0;
            while index < ty.fields().len() && is_data(ty.fields()[index].ty) {
                index += 1;
            }
            index == ty.fields().len()
        }
        _ => false,
    }
}

const fn is_empty(ty: &Type) -> bool {
    match ty {
        Type::Array(element, len) => *len == 0 || is_empty(element),
        Type::Tuple(_) | Type::Struct(_) => {
            let mut index = 0;
            while index < ty.fields().len() && is_empty(ty.fields()[index].ty) {
                index += 1;
            }
            index == ty.fields().len()
        }
        _ => false,
    }
}
