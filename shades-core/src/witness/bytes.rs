//! Takes a value apart, into a constant's scalars or a buffer's bytes, and puts one together from bytes.
//!
//! Each offset and stride is a constant, so writing a struct compiles to one store for each vector.

use super::{Scalars, Value, for_tuples};
use crate::graph::Type;
use crate::interface::Packing;
use core::cell::Cell;
use core::marker::PhantomData;
use glam::prelude::*;

/// Where [`Value::write_parts`] sends the parts of a value.
pub trait Writer {
    /// A scalar, or the next lane of a vector.
    fn push(&mut self, bits: u64);
    /// Which variant of the enum `Whole` the fields that follow belong to, by position.
    fn variant<Whole: super::Describe>(&mut self, position: usize);
    /// The field at this position of `Whole`'s [`Type::fields`].
    fn field<Whole: super::Describe + ?Sized, const POSITION: usize, T: Value + ?Sized>(&mut self, value: &T);
    /// The elements of an array, or the columns of a matrix.
    fn elements<T: Value>(&mut self, values: &[T]);
    /// The length of the slice whose elements follow.
    fn length(&mut self, _: usize) {}
}

/// See `ReadConstant::read`.
impl Writer for Scalars {
    #[inline]
    fn push(&mut self, bits: u64) {
        Vec::push(self, bits);
    }

    fn variant<Whole: super::Describe>(&mut self, position: usize) {
        Vec::push(self, position as u64);
    }

    #[inline]
    fn field<Whole: super::Describe + ?Sized, const POSITION: usize, T: Value + ?Sized>(&mut self, value: &T) {
        value.write_parts(self);
    }

    fn elements<T: Value>(&mut self, values: &[T]) {
        values.iter().for_each(|value| value.write_parts(self));
    }

    fn length(&mut self, len: usize) {
        Vec::push(self, len as u64);
    }
}

/// The length of the slice that `value` is, or ends in.
pub(crate) fn tail_len<T: Value + ?Sized>(value: &T) -> usize {
    struct Tail(usize);

    impl Writer for Tail {
        fn push(&mut self, _: u64) {}
        fn variant<Whole: super::Describe>(&mut self, _: usize) {}
        fn elements<T: Value>(&mut self, _: &[T]) {}

        fn field<Whole: super::Describe + ?Sized, const POSITION: usize, T: Value + ?Sized>(&mut self, value: &T) {
            value.write_parts(self);
        }

        fn length(&mut self, len: usize) {
            self.0 = len;
        }
    }

    let mut tail = Tail(0);
    value.write_parts(&mut tail);
    tail.0
}

const fn packing(is_std140: bool) -> Packing {
    if is_std140 { Packing::Std140 } else { Packing::Std430 }
}

const fn variants(ty: &Type) -> &'static [crate::graph::Variant] {
    if let Type::Enum(choice) = ty { choice.variants } else { &[] }
}

/// As [`BytesIn`].
pub(crate) struct BytesOut<'a, const STD140: bool>(pub &'a mut [u8]);

impl<const STD140: bool> Writer for BytesOut<'_, STD140> {
    #[inline(always)]
    fn push(&mut self, bits: u64) {
        let (word, rest) = core::mem::take(&mut self.0).split_at_mut(4);
        word.copy_from_slice(&(bits as u32).to_le_bytes());
        self.0 = rest;
    }

    #[inline(always)]
    fn variant<Whole: super::Describe>(&mut self, position: usize) {
        BytesOut::<STD140>(self.0).push(variants(Whole::SHADER_TYPE)[position].discriminant as u64);
    }

    #[inline(always)]
    fn field<Whole: super::Describe + ?Sized, const POSITION: usize, T: Value + ?Sized>(&mut self, value: &T) {
        let offset = const { packing(STD140).field_offset(Whole::SHADER_TYPE, POSITION) };
        value.write_parts(&mut BytesOut::<STD140>(&mut self.0[offset..]));
    }

    #[inline]
    fn elements<T: Value>(&mut self, values: &[T]) {
        let stride = const { packing(STD140).stride(T::SHADER_TYPE) };
        if stride > 0 {
            for (bytes, value) in self.0[..values.len() * stride].chunks_exact_mut(stride).zip(values) {
                value.write_parts(&mut BytesOut::<STD140>(bytes));
            }
        }
    }
}

/// A shader type that can be read back from a buffer's bytes: any that owns all its data.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from a buffer's bytes",
    note = "only shader types without references, slices or textures can; read a slice with `vec_from_bytes`"
)]
pub trait FromBytes: Value + Sized {
    #[doc(hidden)]
    fn read<const STD140: bool>(from: BytesIn<'_, STD140>) -> Self;
}

/// The bytes from the start of a value on. They hold all of it.
#[derive(Clone, Copy)]
pub struct BytesIn<'a, const STD140: bool> {
    pub(crate) bytes: &'a [u8],
    /// Reading goes on after this is set. A `?` for each field would take rustc longer than all the rest.
    pub(crate) has_invalid_tag: &'a Cell<bool>,
}

/// The scalar at the start of `bytes`.
#[inline(always)]
pub(crate) fn first_word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(core::array::from_fn(|index| bytes[..4][index]))
}

impl<const STD140: bool> BytesIn<'_, STD140> {
    #[inline(always)]
    pub(crate) fn word(self) -> u32 {
        first_word(self.bytes)
    }

    #[inline(always)]
    fn at<T: FromBytes>(self, offset: usize) -> T {
        T::read(Self { bytes: &self.bytes[offset..], ..self })
    }

    #[inline(always)]
    pub fn field<Whole: super::Describe, const POSITION: usize, T: FromBytes>(self) -> T {
        self.at(const { packing(STD140).field_offset(Whole::SHADER_TYPE, POSITION) })
    }

    /// The position of the variant that the tag stands for, or else of the first.
    #[inline]
    pub fn variant<Whole: super::Describe>(self) -> usize {
        let position =
            variants(Whole::SHADER_TYPE).iter().position(|variant| variant.discriminant as u32 == self.word());
        position.unwrap_or_else(|| {
            self.has_invalid_tag.set(true);
            0
        })
    }

    #[inline]
    fn array<T: FromBytes, const N: usize>(self, stride: usize) -> [T; N] {
        core::array::from_fn(|index| self.at(index * stride))
    }

    /// As many elements as the bytes hold.
    pub(crate) fn elements<T: FromBytes>(self) -> Vec<T> {
        let stride = const { packing(STD140).stride(T::SHADER_TYPE) };
        let all = self.bytes.chunks_exact(if stride > 0 { stride } else { usize::MAX });
        all.map(|bytes| T::read(Self { bytes, ..self })).collect()
    }
}

/// Implements [`FromBytes`]. Generics go first, as `where [T: FromBytes]`.
macro_rules! from_bytes {
    ($(where [$($generics:tt)*])? $ty:ty, |$from:pat_param| $read:expr) => {
        impl<$($($generics)*)?> $crate::witness::FromBytes for $ty {
            #[inline]
            fn read<const STD140: bool>($from: $crate::witness::BytesIn<'_, STD140>) -> Self {
                $read
            }
        }
    };
}
pub(crate) use from_bytes;

from_bytes!(f32, |from| f32::from_bits(from.word()));
from_bytes!(i32, |from| from.word().cast_signed());
from_bytes!(u32, |from| from.word());
from_bytes!(usize, |from| from.word() as usize);
from_bytes!(isize, |from| from.word().cast_signed() as isize);
from_bytes!(bool, |from| from.word() != 0);
from_bytes!(where [T: Value + ?Sized] PhantomData<T>, |_| PhantomData);
from_bytes!(where [T: FromBytes, const N: usize] [T; N], |from| from.array(const { packing(STD140).stride(T::SHADER_TYPE) }));
from_bytes!(where [T: FromBytes] Option<T>, |from| (from.variant::<Self>() == 1).then(|| from.field::<Self, 0, T>()));

macro_rules! vectors {
    ($($ty:ident)*) => {$(from_bytes!($ty, |from| $ty::from_array(from.array(4)));)*};
}
vectors!(Vec2 Vec3 Vec3A Vec4 Quat IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 BVec2 BVec3 BVec3A BVec4 BVec4A);

macro_rules! matrices {
    ($($ty:ident: $column:ident [$($name:ident)*];)*) => {$(
        from_bytes!($ty, |from| {
            let [$($name),*] = <[$column; _]>::read(from);
            $ty::from_cols($($name),*)
        });
    )*};
}
matrices! {
    Mat2: Vec2 [x y];
    Mat3: Vec3 [x y z];
    Mat3A: Vec3A [x y z];
    Mat4: Vec4 [x y z w];
}

macro_rules! tuple {
    ($($position:tt $name:ident)*) => {
        from_bytes!(where [$($name: FromBytes),*] ($($name,)*), |_from| ($(_from.field::<Self, $position, $name>(),)*));
    };
}
for_tuples!(tuple);
