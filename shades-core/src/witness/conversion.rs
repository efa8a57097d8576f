//! The counterparts of std's and glam's `From` and `TryFrom`. The blanket impls are std's, so generic code has them too.

use super::operator::operators;
use super::{Given, Known, LenOfChunk, Library, Operator, Value, for_tuples, op};
use crate::graph::{Fact, Scalar, Type};
use crate::library::{self, Regrouped, by_name, subarray};
use core::array::TryFromSliceError;
use core::convert::Infallible;
use core::num::TryFromIntError;
use glam::prelude::*;

operators! {
    // Rust may still coerce the argument.
    [T] From<T> for T = Fact::TypeName(core::any::type_name::<T>);
    [T] From<T> for Option<T> = by_name::some;
    ['a, T] From<&'a Option<T>> for Option<&'a T> = by_name::some_borrowed;
    ['a, T] From<&'a mut Option<T>> for Option<&'a mut T> = by_name::some_lent;
    [From, To: Operator<op::From, From>] Into<To> for From = To::FACT;
    [From, To: Operator<op::TryFrom, From>] TryInto<To> for From = To::FACT;
    [T: Value, const N: usize] TryFrom<&[T]> for [T; N] = <FromSlice<Self> as Known>::FACT;
    [T: Value, const N: usize] TryFrom<&mut [T]> for [T; N] = <FromSlice<Self> as Known>::FACT;
    [T: Value, const N: usize] TryFrom<&[T]> for &[T; N] = <FromSlice<Self> as Known>::FACT;
    [T: Value, const N: usize] TryFrom<&mut [T]> for &mut [T; N] = <FromMutableSlice<Self, T, N> as Known>::FACT;
}

/// `try_from` for an array, or a reference to one.
type FromSlice<T> = Library<subarray::try_from, (), Result<T, TryFromSliceError>>;

type FromMutableSlice<Array, T, const N: usize> =
    Library<Given<subarray::try_from_mut, LenOfChunk<[[T; N]]>>, (), Result<Array, TryFromSliceError>>;

super::describe!(TryFromIntError as Self = &Type::Tuple(&[]), |_, _| ());
super::describe!(TryFromSliceError as Self = &Type::Tuple(&[]), |_, _| ());

/// Between two [`Plain`] types there may be no real `From`, so the error tells whether this goes through one.
impl<From: Operator<op::Into, To>, To> Operator<op::TryFrom, From> for To
where
    To: TryFrom<From, Error: Failure> + Value,
{
    const FACT: Fact = Fact::Library(&(
        match To::SHADER_TYPE {
            _ if !To::Error::IS_POSSIBLE => Fact::Given(&by_name::succeeding, &From::FACT),
            Type::Scalar(Scalar::Bool) => by_name::try_into_bool,
            _ => by_name::try_from,
        },
        <()>::SHADER_TYPE,
        <Result<To, To::Error>>::SHADER_TYPE,
    ));
}

pub trait Failure: Value {
    const IS_POSSIBLE: bool;
}

impl Failure for Infallible {
    const IS_POSSIBLE: bool = false;
}

impl Failure for TryFromIntError {
    const IS_POSSIBLE: bool = true;
}

/// A type that is nothing but its scalars, so that `From` between two of them is the library's.
///
/// Whether two have it is rustc's to say. To list only those that do would give a mistake a second error.
pub trait Plain: Value {
    /// Shows rustc that no impl here is for a type from itself. All arrays and tuples share one.
    type Rank;
}

pub struct First;

pub struct After<Rank>(Rank);

pub trait Differs<Rank> {}

impl<A> Differs<First> for After<A> {}
impl<B> Differs<After<B>> for First {}
impl<A: Differs<B>, B> Differs<After<B>> for After<A> {}

macro_rules! plain {
    ([$($generics:tt)*] $ty:ty, $rank:ty) => {
        impl<$($generics)*> Plain for $ty {
            type Rank = $rank;
        }

        operators! {
            [From: Plain<Rank: Differs<$rank>>, $($generics)*] From<From> for $ty = Fact::Library(&(
                *library::conversion(From::SHADER_TYPE, Self::SHADER_TYPE),
                <()>::SHADER_TYPE,
                Self::SHADER_TYPE,
            ));
        }
    };
}

macro_rules! element {
    ($name:ident) => {
        T
    };
}

macro_rules! tuple {
    () => { plain!([] (), First); };
    ($($position:tt $name:ident)*) => {
        plain!([$($name: Plain),*] ($($name,)*), First);
        operators! {
            [T] From<[T; [$($position),*].len()]> for ($(element!($name),)*) = Self::FROM_ARRAY;
            [T] From<($(element!($name),)*)> for [T; [$($position),*].len()] = <($(element!($name),)*)>::TO_ARRAY;
        }
    };
}
for_tuples!(tuple);
plain!([T: Plain, const N: usize] [T; N], First);

macro_rules! ranked {
    ($rank:ty;) => {};
    ($rank:ty; $ty:ident $($rest:ident)*) => {
        plain!([] $ty, $rank);
        ranked!(After<$rank>; $($rest)*);
    };
}
ranked!(
    After<First>;
    f32 i32 u32 isize usize bool Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4
    BVec2 BVec3 BVec3A BVec4 BVec4A Quat Mat2 Mat3 Mat3A Mat4 Affine2 Affine3 Affine3A
);
