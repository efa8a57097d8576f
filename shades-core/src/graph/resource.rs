//! The kinds of resource, and the checks on them that rustc runs at compile time.

use super::{GroupParam, Handle, SpecConstant, Type};

/// Where an entry point's argument comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Vertex attributes, varyings or built-ins.
    Input,
    /// `#[uniform] &T`
    Uniform,
    /// `#[uniform] T`
    Loose,
    /// `#[storage] &T`
    Storage,
    /// `#[storage] &mut T`
    StorageMut,
    /// A texture, image or sampler, or an array of textures or images.
    Handle,
    /// An image, or an array of them, as `&mut`.
    HandleMut,
    /// `#[workgroup] &mut T`
    Workgroup,
    /// `#[push_constant] T` or `&T`
    PushConstant,
    /// `#[spec_constant] T`
    SpecConstant(&'static SpecConstant),
    /// `#[bind_group] T`, `&T` or `&mut T`
    Group(&'static GroupParam),
}

impl Role {
    pub(crate) fn is_storage(self) -> bool {
        matches!(self, Self::Storage | Self::StorageMut)
    }

    /// Panics if a resource in this role cannot have the type.
    #[track_caller]
    pub(crate) const fn check(self, ty: &Type) {
        match self {
            Role::Input | Role::Group(_) => {}
            Role::SpecConstant(_) => {
                assert!(is_data(ty), "a specialisation constant is plain data: no textures, atomics, slices or `&mut`");
            }
            Role::Handle | Role::HandleMut if matches!(ty, Type::Slice(Type::Handle(_))) => {
                panic!("an array of textures or images needs a fixed length, as in `&[Texture2D; 16]`")
            }
            Role::Handle => {
                assert!(
                    ty.handle().is_some(),
                    "a resource must be a texture, image or sampler, or have `#[uniform]`, `#[storage]` or `#[bind_group]`"
                );
                check_array_of_handles(ty);
            }
            Role::HandleMut => {
                assert!(
                    matches!(ty.handle(), Some((Handle::Image(..), _))),
                    "only an image, a `#[storage]` buffer and `#[workgroup]` memory can be written to"
                );
                check_array_of_handles(ty);
            }
            Role::Workgroup => {
                assert!(is_storable(ty), "workgroup memory holds plain data and atomics of a fixed size");
                assert!(!is_empty(ty), "workgroup memory cannot be empty");
            }
            Role::Uniform | Role::Loose | Role::PushConstant => {
                assert!(ty.tail().is_none(), "a uniform needs a fixed size: use an array, or `#[storage]` for a slice");
                assert!(!ty.has_atomic(), "an atomic must be in a `#[storage]` buffer or in `#[workgroup]` memory");
                check_buffer(ty);
                crate::interface::check_offsets(ty);
            }
            Role::Storage | Role::StorageMut => check_buffer(ty),
        }
    }
}

/// The most textures or images in one array.
const MAX_HANDLES: usize = 1 << 20;

#[track_caller]
const fn check_array_of_handles(ty: &Type) {
    if let Type::Array(Type::Handle(handle), len) = *ty {
        assert!(handle.texels().is_some(), "samplers cannot be in an array; give each a parameter");
        assert!(len > 0 && len <= MAX_HANDLES, "an array holds from 1 to 1,048,576 textures or images");
    }
}

#[track_caller]
const fn check_buffer(ty: &Type) {
    assert!(
        ty.is_buffer(),
        "a buffer holds plain data only: no textures, samplers, `&mut`, atomics in an enum, or slices but as its last field"
    );
    assert!(!is_empty(if let Some(element) = ty.tail() { element } else { ty }), "a buffer cannot be empty");
}

/// Whether it is made of numbers alone, and so can be copied.
pub(super) const fn is_data(ty: &Type) -> bool {
    is_storable(ty) && !ty.has_atomic()
}

/// Whether it is made of numbers, and of atomics that are not in an enum.
pub(super) const fn is_storable(ty: &Type) -> bool {
    match ty {
        Type::Scalar(_) | Type::Vector(..) | Type::Matrix(_) | Type::Atomic(_) => true,
        Type::Array(element, _) => is_storable(element),
        Type::Enum(_) if ty.has_atomic() => false,
        Type::Tuple(_) | Type::Struct(_) | Type::Enum(_) => {
            let mut index = 0;
            while index < ty.fields().len() && is_storable(ty.fields()[index].ty) {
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
