//! Where values lie in a buffer. SPIR-V's decorations, GLSL's padding, reflection and the host's bytes all come from here.

mod bytes;
mod check;
pub(crate) mod rules;

pub use bytes::{BytesError, from_bytes, to_bytes, vec_from_bytes};
pub use check::check_offset;
pub(crate) use check::check_offsets;
pub use rules::Packing;

use crate::graph::Type;
use crate::ir::Resource;
use crate::witness::Value;

/// A value's place in a buffer. `bool` takes 4 bytes, and an enum is its tag followed by all its variants' fields.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(crate) ty: &'static Type,
    pub(crate) packing: Packing,
    pub(crate) offset: usize,
}

impl Resource {
    pub(crate) fn layout(&self) -> Layout {
        Layout { ty: self.declared.field.ty, packing: Packing::of(self.role), offset: self.offset as usize }
    }
}

impl Layout {
    /// The layout of a buffer that holds a `T`.
    pub const fn of<T: Value + ?Sized>(packing: Packing) -> Self {
        Self::new(T::SHADER_TYPE, packing)
    }

    pub(crate) const fn new(ty: &'static Type, packing: Packing) -> Self {
        Self { ty, packing, offset: 0 }
    }

    /// Whether every offset in `ty` fits the 31 bits that drivers have for it.
    pub(crate) const fn fits(ty: &'static Type) -> bool {
        Packing::Std140.measure(ty).size <= i32::MAX as usize
    }

    /// The type of the value.
    pub const fn ty(self) -> &'static Type {
        self.ty
    }

    /// The rules that apply.
    pub const fn packing(self) -> Packing {
        self.packing
    }

    /// Bytes from the start of the buffer.
    pub const fn offset(self) -> usize {
        self.offset
    }

    /// Its length in bytes. A run-time array counts as one element, which is the least that a bound buffer must hold.
    pub const fn size(self) -> usize {
        self.packing.measure(self.ty).size
    }

    /// Its length in bytes if the run-time array that it is, or ends in, has `len` elements.
    pub const fn size_with(self, len: usize) -> usize {
        match self.ty.tail() {
            Some(element) => {
                let stride = self.packing.stride(element);
                (self.size() - stride).saturating_add(stride.saturating_mul(len))
            }
            None => self.size(),
        }
    }

    /// Bytes from one element of an array or slice, or one column of a matrix, to the next. Otherwise 0.
    pub const fn stride(self) -> usize {
        match rules::inner(self.ty) {
            Some(inner) => self.packing.stride(inner),
            None => 0,
        }
    }

    /// An element of an array or slice, or a column of a matrix.
    pub fn element(self, index: usize) -> Option<Self> {
        let ty = rules::inner(self.ty).filter(|_| self.ty.element().is_none_or(|(_, len)| index < len))?;
        let distance = if index == 0 { 0 } else { index.checked_mul(self.stride())? };
        Some(Self { ty, offset: self.offset.checked_add(distance)?, ..self })
    }

    /// The fields of a struct or tuple. An enum has its `tag`, and then the fields of each variant in turn.
    pub fn members(self) -> impl Iterator<Item = (&'static str, Self)> {
        let mut members = rules::Members::new(self.ty, self.packing);
        core::iter::from_fn(move || members.next())
            .map(move |member| (member.name, Self { ty: member.ty, offset: self.offset + member.offset, ..self }))
    }

    /// Calls `visit` with the offset of each scalar, in order.
    fn for_each_scalar(self, visit: &mut impl FnMut(usize)) {
        match (self.ty, self.ty.element()) {
            (Type::Scalar(_), _) => visit(self.offset),
            (&Type::Vector(_, lanes), _) => (0..lanes.into()).for_each(|lane: usize| visit(self.offset + 4 * lane)),
            (_, Some((ty, len))) => {
                let stride = self.stride();
                let offsets = (0..if stride > 0 { len } else { 0 }).map(|index| self.offset + index * stride);
                offsets.for_each(|offset| Self { ty, offset, ..self }.for_each_scalar(visit));
            }
            _ => self.members().for_each(|(_, member)| member.for_each_scalar(visit)),
        }
    }

    /// The field of this name.
    pub fn member(self, name: &str) -> Option<Self> {
        self.members().find_map(|(own, layout)| (own == name).then_some(layout))
    }
}
