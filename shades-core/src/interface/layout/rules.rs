//! std140 and std430. These are `const`, so that the host's bytes are written at offsets that rustc has worked out.

use crate::graph::{Role, Type};

/// The rules by which a buffer is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    /// For uniform buffers: arrays, matrices and structs are aligned to 16 bytes.
    Std140,
    /// For storage buffers, and for Vulkan's push constants.
    Std430,
}

/// The room that a value takes.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// It stops at 2 GiB.
    pub size: usize,
    pub align: usize,
}

impl Extent {
    /// Where it goes after something that ends at `end`. A `fixed` offset that does not fit is refused elsewhere.
    pub const fn place(self, end: usize, fixed: Option<u32>) -> usize {
        match fixed {
            Some(fixed) if self.size > 0 => aligned(max(end, fixed as usize), self.align),
            _ => aligned(end, self.align),
        }
    }
}

impl Packing {
    pub(crate) fn of(role: Role) -> Self {
        if matches!(role, Role::Uniform | Role::Loose) { Self::Std140 } else { Self::Std430 }
    }

    /// What has no data takes no room and moves nothing.
    #[inline]
    pub(crate) const fn measure(self, ty: &Type) -> Extent {
        match *ty {
            Type::Scalar(_) | Type::Atomic(_) => Extent { size: 4, align: 4 },
            Type::Vector(_, lanes) => {
                Extent { size: 4 * lanes as usize, align: 4 * lanes.next_power_of_two() as usize }
            }
            _ => self.measure_composite(ty),
        }
    }

    const fn measure_composite(self, ty: &Type) -> Extent {
        let Extent { size, align } = match inner(ty) {
            Some(inner) => {
                let (Extent { size, align }, len) =
                    (self.measure(inner), if let Some((_, len)) = ty.element() { len } else { 1 });
                Extent { size: aligned(size, self.rounded(align)).saturating_mul(len), align }
            }
            None => {
                let (mut members, mut align) = (Members::new(ty, self), 1);
                while let Some(member) = members.next() {
                    align = max(align, member.extent.align);
                }
                Extent { size: members.end, align }
            }
        };
        let (size, align) = (if size < 1 << 31 { size } else { 1 << 31 }, self.rounded(align));
        match size {
            0 => Extent { size, align: 1 },
            // Padding after a run-time array would count as elements.
            _ if ty.tail().is_some() => Extent { size, align },
            _ => Extent { size: aligned(size, align), align },
        }
    }

    /// Bytes from one `element` of an array to the next.
    pub(crate) const fn stride(self, element: &Type) -> usize {
        let Extent { size, align } = self.measure(element);
        aligned(size, self.rounded(align))
    }

    /// Where the field at this position of [`Type::fields`] starts.
    pub(crate) const fn field_offset(self, ty: &Type, position: usize) -> usize {
        let mut members = Members::new(ty, self);
        while let Some(member) = members.next() {
            if members.next_field == position + 1 {
                return member.offset;
            }
        }
        0
    }

    const fn rounded(self, align: usize) -> usize {
        if matches!(self, Self::Std140) { max(align, 16) } else { align }
    }
}

/// The element of an array or slice, or the column of a matrix.
pub(super) const fn inner(ty: &Type) -> Option<&'static Type> {
    match (ty, ty.element()) {
        (&Type::Slice(element), _) | (_, Some((element, _))) => Some(element),
        _ => None,
    }
}

/// As `next_multiple_of`, without its division: an alignment is a power of two.
const fn aligned(size: usize, align: usize) -> usize {
    (size + (align - 1)) & !(align - 1)
}

const fn max(a: usize, b: usize) -> usize {
    if a < b { b } else { a }
}

/// Lays out the members of a tuple, struct or enum, one after another.
pub(crate) struct Members<'a> {
    ty: &'a Type,
    packing: Packing,
    next_field: usize,
    end: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub name: &'static str,
    pub ty: &'static Type,
    pub extent: Extent,
    /// Its `#[offset(..)]`.
    pub fixed: Option<u32>,
    /// Where the member before it ends.
    pub after: usize,
    pub offset: usize,
}

impl<'a> Members<'a> {
    pub const fn new(ty: &'a Type, packing: Packing) -> Self {
        Self { ty, packing, next_field: 0, end: 0 }
    }

    #[inline]
    pub const fn next(&mut self) -> Option<Member> {
        let (fields, position, after) = (self.ty.fields(), self.next_field, self.end);
        let (name, ty, fixed) = match self.ty {
            Type::Enum(choice) if after == 0 => ("tag", choice.tag(), None),
            _ if position == fields.len() => return None,
            _ => {
                self.next_field += 1;
                let fixed = match self.ty {
                    Type::Struct(record) if !record.offsets.is_empty() => record.offsets[position],
                    _ => None,
                };
                (fields[position].name, fields[position].ty, fixed)
            }
        };
        let extent = self.packing.measure(ty);
        let offset = extent.place(after, fixed);
        self.end = offset.saturating_add(extent.size);
        Some(Member { name, ty, extent, fixed, after, offset })
    }
}
