//! Where values lie in a buffer. SPIR-V's decorations, reflection and the host's bytes all come from here.

use crate::graph::{Field, Role, Type};
use crate::witness::Value;

/// The rules by which a buffer is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    /// For uniform buffers: arrays, matrices and structs are aligned to 16 bytes.
    Std140,
    /// For storage buffers.
    Std430,
}

impl Packing {
    pub(crate) fn of(role: Role) -> Self {
        if role == Role::Uniform { Self::Std140 } else { Self::Std430 }
    }
}

/// A value's place in a buffer. `bool` takes 4 bytes, and an enum is its tag followed by all its variants' fields.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    ty: &'static Type,
    packing: Packing,
    offset: usize,
}

/// `value` as the bytes of a buffer. A slice gives one element after another.
pub fn to_bytes<T: Value + ?Sized>(value: &T, packing: Packing) -> Vec<u8> {
    let mut scalars = Vec::new();
    value.write(&mut scalars);
    let layout = Layout::new(T::TYPE, packing);
    let size = if let Type::Slice(_) = T::TYPE { scalars[0] as usize * layout.stride() } else { layout.size() };
    let mut bytes = vec![0; size];
    layout.write(&mut scalars.into_iter(), &mut bytes);
    bytes
}

impl Layout {
    pub(crate) fn new(ty: &'static Type, packing: Packing) -> Self {
        Self { ty, packing, offset: 0 }
    }

    /// Whether every offset in `ty` fits the 31 bits that drivers have for it.
    pub(crate) fn fits(ty: &'static Type) -> bool {
        let layout = Self::new(ty, Packing::Std140);
        layout.size().max(layout.stride()) <= i32::MAX as usize
    }

    /// The type of the value.
    pub fn ty(self) -> &'static Type {
        self.ty
    }

    /// The rules that apply.
    pub fn packing(self) -> Packing {
        self.packing
    }

    /// Bytes from the start of the buffer.
    pub fn offset(self) -> usize {
        self.offset
    }

    /// Its length in bytes. For a slice, that of one element, which is the least that a bound buffer must hold.
    pub fn size(self) -> usize {
        self.measure().0
    }

    /// Bytes from one element of an array or slice, or one column of a matrix, to the next. Otherwise 0.
    pub fn stride(self) -> usize {
        self.inner().map_or(0, |inner| {
            let (size, align) = inner.measure();
            size.next_multiple_of(self.rounded(align))
        })
    }

    /// An element of an array or slice, or a column of a matrix.
    pub fn element(self, index: usize) -> Option<Self> {
        let exists = self.ty.element().is_none_or(|(_, len)| index < len);
        self.inner().filter(|_| exists).map(|inner| Self { offset: self.offset + index * self.stride(), ..inner })
    }

    /// The fields of a struct or tuple. An enum has its `tag`, and then the fields of each variant in turn.
    pub fn members(self) -> impl Iterator<Item = (&'static str, Self)> {
        self.measured_members().map(|(name, layout, _)| (name, layout))
    }

    /// The field of this name.
    pub fn member(self, name: &str) -> Option<Self> {
        self.members().find_map(|(own, layout)| (own == name).then_some(layout))
    }

    fn inner(self) -> Option<Self> {
        let ty = if let Type::Slice(element) = self.ty { element } else { self.ty.element()?.0 };
        Some(Self { ty, ..self })
    }

    fn rounded(self, align: usize) -> usize {
        if self.packing == Packing::Std140 { align.max(16) } else { align }
    }

    /// Each member with its size and alignment.
    fn measured_members(self) -> impl Iterator<Item = (&'static str, Self, (usize, usize))> {
        let tag = if let Type::Enum(choice) = self.ty { Some(("tag", choice.tag())) } else { None };
        let fields = tag.into_iter().chain(self.ty.fields().iter().map(|&Field { name, ty, .. }| (name, ty)));
        fields.scan(0_usize, move |end, (name, ty)| {
            let (size, align) = Self { ty, ..self }.measure();
            let offset = end.next_multiple_of(align);
            *end = offset + size;
            Some((name, Self { ty, offset: self.offset + offset, ..self }, (size, align)))
        })
    }

    /// The size, which stops at 2 GiB, and the alignment. What has no data takes no room and moves nothing.
    fn measure(self) -> (usize, usize) {
        let (size, align) = match *self.ty {
            Type::Scalar(_) => return (4, 4),
            Type::Vector(_, lanes) => return (4 * usize::from(lanes), 4 * usize::from(lanes).next_power_of_two()),
            _ => match self.inner().map(Self::measure) {
                Some((size, align)) => {
                    let len = self.ty.element().map_or(1, |(_, len)| len);
                    (size.next_multiple_of(self.rounded(align)).saturating_mul(len), align)
                }
                None => self.measured_members().fold((0, 1), |(_, widest), (_, member, (size, align))| {
                    (member.offset - self.offset + size, align.max(widest))
                }),
            },
        };
        if size == 0 { (0, 1) } else { (size.min(1 << 31).next_multiple_of(self.rounded(align)), self.rounded(align)) }
    }

    /// Takes scalars in the order of `ReadConstant::read`.
    fn write(self, scalars: &mut impl Iterator<Item = u64>, bytes: &mut [u8]) {
        let mut put = |offset: usize, bits: u64| bytes[offset..][..4].copy_from_slice(&(bits as u32).to_le_bytes());
        match *self.ty {
            Type::Scalar(_) => scalars.take(1).for_each(|bits| put(self.offset, bits)),
            Type::Vector(_, lanes) => {
                scalars.take(lanes.into()).enumerate().for_each(|(lane, bits)| put(self.offset + 4 * lane, bits))
            }
            Type::Enum(choice) => {
                let variant = &choice.variants[scalars.next().unwrap_or(0) as usize];
                put(self.offset, variant.discriminant as u64);
                self.members()
                    .skip(1 + variant.fields.start)
                    .take(variant.fields.len())
                    .for_each(|(_, field)| field.write(scalars, bytes));
            }
            _ => match self.inner() {
                Some(inner) => {
                    let (stride, len) = (
                        self.stride(),
                        self.ty.element().map_or_else(|| scalars.next().unwrap_or(0) as usize, |(_, len)| len),
                    );
                    (0..len)
                        .for_each(|index| Self { offset: self.offset + index * stride, ..inner }.write(scalars, bytes));
                }
                None => self.members().for_each(|(_, field)| field.write(scalars, bytes)),
            },
        }
    }
}
