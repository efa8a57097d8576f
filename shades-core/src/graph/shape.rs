//! What the host asks of a type's description.

use super::resource::is_storable;
use super::{Enum, Handle, Scalar, Type};
use core::any::TypeId;
use core::fmt;

/// The id of a struct or enum that another build has described. Such a type is known by its names and fields.
pub(crate) const LOADED: TypeId = TypeId::of::<Type>();

impl Type {
    /// The texture, image or sampler that the type is, or that it is an array of, and then the array's length.
    pub const fn handle(&self) -> Option<(Handle, Option<u32>)> {
        match *self {
            Self::Handle(handle) => Some((handle, None)),
            Self::Array(&Self::Handle(handle), len) => Some((handle, Some(len as u32))),
            _ => None,
        }
    }

    /// Whether some part of it can change behind a shared reference.
    pub(crate) const fn has_atomic(&self) -> bool {
        let mut fields = match self {
            Self::Atomic(_) => return true,
            Self::Array(element, _) | Self::Slice(element) => return element.has_atomic(),
            _ => self.fields(),
        };
        while let [first, rest @ ..] = fields {
            if first.ty.has_atomic() {
                return true;
            }
            fields = rest;
        }
        false
    }

    /// The element of the slice that the type is, or that its last field is.
    pub(crate) const fn tail(&self) -> Option<&'static Type> {
        match self {
            Self::Slice(element) => Some(element),
            Self::Tuple(_) | Self::Struct(_) => match self.fields().last() {
                Some(last) if let Self::Slice(element) = last.ty => Some(element),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it is plain data and atomics, but for any [`Self::tail`].
    pub(crate) const fn is_buffer(&self) -> bool {
        let Some(element) = self.tail() else { return is_storable(self) };
        let mut index = 1;
        while index < self.fields().len() && is_storable(self.fields()[index - 1].ty) {
            index += 1;
        }
        index >= self.fields().len() && is_storable(element)
    }

    /// Whether the GPU sees no difference between the two, and they have the same names.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_outwardly_like = match (self, other) {
            (Self::Scalar(a) | Self::Atomic(a), Self::Scalar(b) | Self::Atomic(b)) => a == b,
            (Self::Vector(a, first), Self::Vector(b, second)) => (a, first) == (b, second),
            (Self::Matrix(a), Self::Matrix(b)) => a == b,
            (Self::Array(a, first), Self::Array(b, second)) => first == second && a.is_like(b),
            (Self::Slice(a), Self::Slice(b)) => a.is_like(b),
            (Self::Tuple(_), Self::Tuple(_)) => true,
            (Self::Struct(a), Self::Struct(b)) if a.id == b.id && a.id != LOADED => return true,
            // `Lights<&[Light]>` on the host is `Lights<[Light]>` in the buffer.
            (Self::Struct(a), Self::Struct(b)) => {
                (self.tail().is_some() || a.id == LOADED) && (a.name, a.offsets) == (b.name, b.offsets)
            }
            (Self::Enum(a), Self::Enum(b)) if a.id == Some(LOADED) => a.name == b.name && tags(a).eq(tags(b)),
            (Self::Enum(a), Self::Enum(b)) => a.id == b.id,
            _ => false,
        };
        let (own, others) = (self.fields(), other.fields());
        is_outwardly_like
            && own.len() == others.len()
            && own.iter().zip(others).all(|(a, b)| a.name == b.name && a.ty.is_like(b.ty))
    }
}

fn tags(choice: &Enum) -> impl Iterator<Item = impl PartialEq> {
    choice.variants.iter().map(|variant| (variant.name, variant.discriminant, variant.fields.clone()))
}

/// As Rust spells it, without paths or a struct's generic arguments.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |scalar| match scalar {
            Scalar::F32 => ("f32", ""),
            Scalar::I32 => ("i32", "I"),
            Scalar::U32 => ("u32", "U"),
            Scalar::Bool => ("bool", "B"),
        };
        match *self {
            Self::Scalar(scalar) => f.write_str(names(scalar).0),
            Self::Vector(scalar, lanes) => write!(f, "{}Vec{lanes}", names(scalar).1),
            Self::Atomic(scalar) => write!(f, "Atomic{}32", names(scalar).1),
            Self::Matrix(columns) => write!(f, "Mat{columns}"),
            Self::Array(element, len) => write!(f, "[{element}; {len}]"),
            Self::Slice(element) => write!(f, "[{element}]"),
            Self::Tuple(fields) => {
                write!(f, "({})", fields.iter().map(|field| field.ty.to_string()).collect::<Vec<_>>().join(", "))
            }
            Self::Struct(record) => f.write_str(record.name),
            Self::Enum(choice) if choice.id.is_none() => write!(f, "{}<{}>", choice.name, choice.fields[0].ty),
            Self::Enum(choice) => f.write_str(choice.name),
            _ => write!(f, "{self:?}"),
        }
    }
}
