//! Types, variables and literals, as a node shows them.

use crate::graph::{Scalar, ScopedHandle};
use crate::ir::{Types, VarId};
use crate::witness::Value;
use core::fmt;
use std::sync::Arc;

/// A type as the GPU has it: `usize` is `u32`, `Quat` is `Vec4`, and an enum is a record.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DataType {
    /// `()`, or anything else that holds nothing.
    Unit,
    /// A number or `bool`.
    Scalar(Scalar),
    /// A vector with this many lanes.
    Vector(Scalar, u32),
    /// A square matrix with this many columns.
    Matrix(u32),
    /// An array, with its length unless that is up to a buffer.
    Array(Arc<DataType>, Option<u32>),
    /// A struct, enum or tuple, with its name and the fields that hold something. A tuple's name is empty.
    Record(&'static str, Arc<[(&'static str, DataType)]>),
    /// A texture, image, sampler or atomic, which cannot be copied.
    Opaque,
}

impl DataType {
    /// What a Rust type is on the GPU.
    pub fn of<T: Value + ?Sized>() -> Self {
        let mut types = Types::default();
        let ty = types.intern(T::SHADER_TYPE);
        super::Describer::default().ty(&types, ty)
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit => f.write_str("()"),
            Self::Scalar(scalar) => f.write_str(["f32", "i32", "u32", "bool"][*scalar as usize]),
            Self::Vector(scalar, lanes) => write!(f, "{}Vec{lanes}", ["", "I", "U", "B"][*scalar as usize]),
            Self::Matrix(columns) => write!(f, "Mat{columns}"),
            Self::Array(element, Some(len)) => write!(f, "[{element}; {len}]"),
            Self::Array(element, None) => write!(f, "[{element}]"),
            Self::Record("", fields) => {
                let fields: Vec<_> = fields.iter().map(|(_, ty)| ty.to_string()).collect();
                write!(f, "({})", fields.join(", "))
            }
            Self::Record(name, _) => f.write_str(name),
            Self::Opaque => f.write_str("opaque"),
        }
    }
}

/// A local variable, parameter, named constant, input, output, built-in or resource.
#[derive(Clone, Debug)]
pub struct Variable {
    pub(crate) id: VarId,
    /// Tells the program that it belongs to from all others.
    pub(crate) owner: u64,
    pub(super) name: Arc<str>,
    pub(super) handle: ScopedHandle,
    pub(super) ty: DataType,
}

impl Variable {
    /// The Rust name, or a hint if the linker made the variable up. It need not be unique.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it lives. An edit may give a local variable another handle.
    pub fn handle(&self) -> ScopedHandle {
        self.handle
    }

    /// Its type.
    pub fn ty(&self) -> &DataType {
        &self.ty
    }

    /// Whether it belongs to no function.
    pub fn is_global(&self) -> bool {
        !matches!(self.handle, ScopedHandle::FunArg(_) | ScopedHandle::FunVar { .. })
    }
}

impl PartialEq for Variable {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.owner) == (other.id, other.owner)
    }
}

impl Eq for Variable {}

impl core::hash::Hash for Variable {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.id.0.hash(state);
    }
}

/// A scalar that is written out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "named as the types are")]
pub enum Literal {
    F32(f32),
    I32(i32),
    U32(u32),
    Bool(bool),
}

impl Literal {
    pub(super) fn new(scalar: Scalar, bits: u32) -> Self {
        match scalar {
            Scalar::F32 => Self::F32(f32::from_bits(bits)),
            Scalar::I32 => Self::I32(bits.cast_signed()),
            Scalar::U32 => Self::U32(bits),
            Scalar::Bool => Self::Bool(bits != 0),
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::F32(value) => write!(f, "{value:?}"),
            Self::I32(value) => value.fmt(f),
            Self::U32(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
        }
    }
}
