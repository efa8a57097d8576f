//! The types that a shader can hold.

use super::{Impossible, Known, Slot, Writer, constant, from_bytes, id, listed_clone};
use crate::graph::{BuiltIn, Enum, Fact, Field, Impls, Scalar, Struct, Type, Variant};
use core::cmp::{Ordering, Reverse};
use core::convert::Infallible;
use core::iter::{Chain, Cloned, Copied, Enumerate, Rev, Skip, StepBy, Take, Zip};
use core::marker::PhantomData;
use core::mem::Discriminant;
use core::num::Wrapping;
use core::ops::{ControlFlow, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use core::slice::GetDisjointMutError;
use core::sync::atomic::Ordering as AtomicOrdering;
use core::{array, slice};
use glam::EulerRot;
use glam::prelude::*;

pub type Scalars = Vec<u64>;

/// A type that a shader can hold: a number, one of glam's, a `#[shader]` struct or enum, or a
/// tuple, array, `Option` or reference of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shader type",
    label = "a shader cannot hold this",
    note = "if it is your own struct or enum, put `#[shader]` on it",
    note = "for a closure or iterator, give the generic item an `Fn` or `Iterator` bound, or put `#[shader(closures)]` on its module",
    note = "shaders also have `f32`, `i32`, `u32`, `usize`, `bool`, glam's 32-bit types, arrays, tuples and `Option`"
)]
// It is a bound beside the user's own, so its items have names that theirs are unlikely to.
pub trait Value {
    #[doc(hidden)]
    type ShaderId: 'static;
    #[doc(hidden)]
    type ShaderAnswer: Known;
    #[doc(hidden)]
    type ShaderAsIfClone: Value + Clone;
    #[doc(hidden)]
    const SHADER_TYPE: &'static Type;
    #[doc(hidden)]
    const SHADER_CLONE: Fact;
    #[doc(hidden)]
    fn write_parts(&self, to: &mut impl Writer);
    #[doc(hidden)]
    fn sample_of_variant(variant: usize) -> Option<Self>
    where
        Self: Sized;
    #[doc(hidden)]
    #[inline(always)]
    fn write_as_field<Whole: Describe + ?Sized, const POSITION: usize>(&self, to: &mut impl Writer) {
        to.field::<Whole, POSITION, Self>(self);
    }
}

#[doc(hidden)]
pub trait Describe {
    /// A `'static` type that stands for this one.
    type ShaderId: 'static;
    type Precision;
    const SHADER_TYPE: &'static Type;
    /// What `clone` does, if the type has that. The description does not tell a reference, whose clone is a copy, from its target.
    const SHADER_CLONE: Fact = listed_clone(Self::SHADER_TYPE);
    fn write_parts(&self, to: &mut impl Writer);

    /// Some value, of the variant at this position if there are several. There is none of a reference.
    fn sample_of_variant(_variant: usize) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

// `f64` is described and then refused. Were it missing, the bound would steer `let x = 2.0;` to
// `f32` in the copy alone.
pub struct Single;

#[diagnostic::on_unimplemented(
    message = "this is an `f64`, which a shader cannot have",
    label = "a float is `f64` unless something makes it `f32`",
    note = "write `f32`, or give a literal the suffix `_f32`"
)]
pub trait SinglePrecision {}

impl SinglePrecision for Single {}

/// The bound that `#[shader(closures)]` adds to a parameter, in place of [`Value`].
#[doc(hidden)]
pub trait MayBeClosure {}

impl<T: ?Sized> MayBeClosure for T {}

/// Marks a `?Sized` that holds in a shader too.
pub use core::marker::Sized as SizedUnlessSlice;

/// As [`Single`], and tells a `#[shader]` struct or enum from the types of std and glam.
pub struct Own;

impl SinglePrecision for Own {}

/// Likewise for a reference.
pub struct Reference;

impl SinglePrecision for Reference {}

// See `question` for what this is good for.
#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T: ?Sized> Value for T
where
    Slot<T>: Impossible,
{
    type ShaderId = ();
    type ShaderAnswer = Slot<()>;
    type ShaderAsIfClone = ();
    const SHADER_CLONE: Fact = Fact::BuiltIn;
    const SHADER_TYPE: &'static Type = &Type::Transient;
    fn write_parts(&self, _: &mut impl Writer) {}
    fn sample_of_variant(_: usize) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T: Describe<Precision: SinglePrecision> + ?Sized> Value for T {
    type ShaderId = T::ShaderId;
    type ShaderAnswer = Slot<T>;
    type ShaderAsIfClone = super::AsIfClone<T>;
    const SHADER_TYPE: &'static Type = <T as Describe>::SHADER_TYPE;
    const SHADER_CLONE: Fact = <T as Describe>::SHADER_CLONE;
    #[inline(always)]
    fn write_parts(&self, to: &mut impl Writer) {
        Describe::write_parts(self, to);
    }
    fn sample_of_variant(variant: usize) -> Option<Self>
    where
        Self: Sized,
    {
        Describe::sample_of_variant(variant)
    }
}

/// Implements [`Describe`]. Generics go first, as `where [T: Value]`, then the parts that a clone clones, and a sample last.
macro_rules! describe {
    ($(where [$($generics:tt)*] $(, clones [$($part:ident),*])?)? $ty:ty as $id:ty = $described:expr, |$value:pat_param, $to:pat_param| $write:expr $(, |$variant:pat_param| $sample:expr)?) => {
        impl<$($($generics)*)?> $crate::witness::Describe for $ty {
            type ShaderId = $id;
            type Precision = $crate::witness::Single;
            const SHADER_TYPE: &'static $crate::graph::Type = $described;
            $($(const SHADER_CLONE: $crate::graph::Fact = $crate::witness::fieldwise(&[$(<$part as $crate::witness::Value>::SHADER_CLONE),*]);)?)?
            #[inline]
            fn write_parts(&self, to: &mut impl $crate::witness::Writer) {
                let ($value, $to) = (self, to);
                $write
            }
            $(fn sample_of_variant($variant: usize) -> Option<Self> {
                $sample
            })?
        }
    };
}
pub(crate) use describe;

#[inline(always)]
fn write_lanes<T: Value, const N: usize>(lanes: [T; N], to: &mut impl Writer) {
    for lane in &lanes {
        Value::write_parts(lane, to);
    }
}

describe!(f32 as Self = &Type::Scalar(Scalar::F32), |value, to| to.push(value.to_bits().into()), |_| Some(
    Self::default()
));
describe!(i32 as Self = &Type::Scalar(Scalar::I32), |value, to| to.push(*value as u64), |_| Some(Self::default()));
describe!(u32 as Self = &Type::Scalar(Scalar::U32), |value, to| to.push((*value).into()), |_| Some(Self::default()));
// The limits stand for those of a 32-bit target, so that `usize::MAX` can mean "none" there too.
describe!(
    usize as Self = &Type::Scalar(Scalar::U32),
    |value, to| to.push(if *value == usize::MAX { u32::MAX.into() } else { *value as u64 }),
    |_| Some(Self::default())
);
describe!(
    isize as Self = &Type::Scalar(Scalar::I32),
    |value, to| to.push(match *value {
        isize::MIN => i32::MIN as u64,
        isize::MAX => i32::MAX as u64,
        between => between as u64,
    }),
    |_| Some(Self::default())
);
describe!(bool as Self = &Type::Scalar(Scalar::Bool), |value, to| to.push((*value).into()), |_| Some(Self::default()));

impl Describe for f64 {
    type ShaderId = Self;
    type Precision = Self;
    const SHADER_TYPE: &'static Type = &Type::Transient;
    fn write_parts(&self, _: &mut impl Writer) {}
}

macro_rules! vectors {
    ($($scalar:ident $lane:ty: $($ty:ident $lanes:literal)*;)*) => {$($(
        describe!($ty as Self = &Type::Vector(Scalar::$scalar, $lanes), |value, to| write_lanes(<[$lane; $lanes]>::from(*value), to), |_| Some(Self::default()));
    )*)*};
}
vectors! {
    F32 f32: Vec2 2 Vec3 3 Vec3A 3 Vec4 4 Quat 4;
    I32 i32: IVec2 2 IVec3 3 IVec4 4;
    U32 u32: UVec2 2 UVec3 3 UVec4 4;
    Bool bool: BVec2 2 BVec3 3 BVec3A 3 BVec4 4 BVec4A 4;
}

macro_rules! matrices {
    ($($ty:ident $columns:literal)*) => {$(
        describe!($ty as Self = &Type::Matrix($columns), |value, to| to.elements(&core::array::from_fn::<_, $columns, _>(|index| value.col(index))), |_| Some(Self::default()));
    )*};
}
matrices!(Mat2 2 Mat3 3 Mat3A 3 Mat4 4);

macro_rules! affines {
    ($($ty:ident as $id:ident: $matrix:ident $columns:literal;)*) => {$(
        describe!(
            $ty as Self = &Type::Struct(&Struct {
                id: id::<$id>(),
                name: stringify!($id),
                fields: &[
                    Field::new(stringify!($matrix), &Type::Matrix($columns)),
                    Field::new("translation", &Type::Vector(Scalar::F32, $columns)),
                ],
                impls: Impls::NONE,
                offsets: &[],
            }),
            |value, to| {
                value.$matrix.write_as_field::<Self, 0>(to);
                value.translation.write_as_field::<Self, 1>(to);
            },
            |_| Some(Self::default())
        );
        from_bytes!($ty, |from| $ty { $matrix: from.field::<Self, 0, _>(), translation: from.field::<Self, 1, _>() });
    )*};
}
affines! {
    Affine2 as Affine2: matrix2 2;
    Affine3 as Affine3: matrix3 3;
    Affine3A as Affine3: matrix3 3;
}

/// Describes an enum of std or glam that has no fields.
macro_rules! plain_enum {
    ($ty:ident: $($variant:ident)*) => {
        describe!(
            $ty as Self = &Type::Enum(&Enum {
                id: Some(id::<Self>()),
                name: stringify!($ty),
                variants: &[$(Variant { name: stringify!($variant), discriminant: $ty::$variant as i64, fields: 0..0 }),*],
                fields: &[],
                impls: Impls::NONE,
            }),
            |value, to| to.variant::<Self>([$($ty::$variant),*].iter().take_while(|variant| *variant != value).count()),
            |position| [$($ty::$variant),*].get(position).cloned()
        );
        from_bytes!($ty, |from| [$($ty::$variant),*][from.variant::<Self>()].clone());
    };
}
plain_enum!(Ordering: Less Equal Greater);
plain_enum!(GetDisjointMutError: IndexOutOfBounds OverlappingIndices);
plain_enum!(AtomicOrdering: Relaxed Release Acquire AcqRel SeqCst);
plain_enum!(EulerRot: ZYX ZXY YXZ YZX XYZ XZY ZYZ ZXZ YXY YZY XYX XZX ZYXEx ZXYEx YXZEx YZXEx XYZEx XZYEx ZYZEx ZXZEx YXYEx YZYEx XYXEx XZXEx);

describe!(
    where [T: Value] Discriminant<T> as Discriminant<T::ShaderId> = &Type::Scalar(Scalar::I32),
    |value, to| to.push(discriminant(value) as i32 as u64)
);

/// The number in it, which only its `Debug` shows.
fn discriminant(opaque: &dyn core::fmt::Debug) -> i128 {
    let text = format!("{opaque:?}");
    let number = text.trim_matches(|letter: char| !letter.is_ascii_digit() && letter != '-');
    number.parse().expect("std writes `Discriminant(number)`")
}

pub(crate) const OPTION_VARIANTS: &[Variant] =
    &[Variant { name: "None", discriminant: 0, fields: 0..0 }, Variant { name: "Some", discriminant: 1, fields: 0..1 }];

/// An enum with two variants of one field each. `?` goes on with the first.
macro_rules! outcomes {
    ($($name:ident<$($param:ident),*>: $first:ident($A:ident), $second:ident($B:ident);)*) => {$(
        describe!(
            where [$($param: Value),*], clones [$A, $B] $name<$($param),*> as $name<$($param::ShaderId),*> = &Type::Enum(&Enum {
                id: Some(id::<$name<$($param::ShaderId),*>>()),
                name: stringify!($name),
                variants: &[
                    Variant { name: stringify!($first), discriminant: 0, fields: 0..1 },
                    Variant { name: stringify!($second), discriminant: 1, fields: 1..2 },
                ],
                fields: &[Field::new("0", $A::SHADER_TYPE), Field::new("0", $B::SHADER_TYPE)],
                impls: Impls::NONE,
            }),
            |value, to| {
                to.variant::<Self>(matches!(value, $name::$second(_)).into());
                match value {
                    $name::$first(payload) => payload.write_as_field::<Self, 0>(to),
                    $name::$second(payload) => payload.write_as_field::<Self, 1>(to),
                }
            },
            |position| if position == 0 { $A::sample_of_variant(0).map($name::$first) } else { $B::sample_of_variant(0).map($name::$second) }
        );
    )*};
}
outcomes! {
    Result<T, E>: Ok(T), Err(E);
    ControlFlow<B, C>: Continue(C), Break(B);
}

describe!(
    where [T: Value], clones [T] Option<T> as Option<T::ShaderId> =
        &Type::Enum(&Enum { id: None, name: "Option", variants: OPTION_VARIANTS, fields: &[Field::new("0", T::SHADER_TYPE)], impls: Impls::NONE }),
    |value, to| {
        to.variant::<Self>(value.is_some().into());
        if let Some(payload) = value {
            payload.write_as_field::<Self, 0>(to);
        }
    },
    |position| if position == 0 { Some(None) } else { T::sample_of_variant(0).map(Some) }
);
describe!(where [T: Value, const N: usize], clones [T] [T; N] as (T::ShaderId, constant::usize<N>, [(); 0]) = &Type::Array(T::SHADER_TYPE, N), |value, to| to.elements(value), |_| (0..N).map(|_| T::sample_of_variant(0)).collect::<Option<Vec<_>>>()?.try_into().ok());
describe!(where [T: Value] [T] as Vec<T::ShaderId> = &Type::Slice(T::SHADER_TYPE), |value, to| {
    to.length(value.len());
    to.elements(value);
});

impl<T: Value + ?Sized> Describe for &T {
    type ShaderId = &'static T::ShaderId;
    type Precision = Reference;
    const SHADER_TYPE: &'static Type = T::SHADER_TYPE;
    const SHADER_CLONE: Fact = Fact::BuiltIn;
    #[inline]
    fn write_parts(&self, to: &mut impl Writer) {
        T::write_parts(self, to);
    }
}

impl<T: Value + ?Sized> Describe for &mut T {
    type ShaderId = &'static mut T::ShaderId;
    type Precision = Reference;
    const SHADER_TYPE: &'static Type = &Type::Mutable(core::any::type_name::<Self>);
    fn write_parts(&self, _: &mut impl Writer) {}
}

describe!(where [T: Value + ?Sized] PhantomData<T> as PhantomData<T::ShaderId> = &Type::Tuple(&[]), |_, _| (), |_| Some(PhantomData));
describe!(where [T: Value + ?Sized] PhantomData<*const T> as PhantomData<*const T::ShaderId> = &Type::Tuple(&[]), |_, _| (), |_| Some(PhantomData));
describe!(where [T: Value + ?Sized] PhantomData<*mut T> as PhantomData<*mut T::ShaderId> = &Type::Tuple(&[]), |_, _| (), |_| Some(PhantomData));
describe!(
    Infallible as Self = &Type::Enum(&Enum {
        id: Some(id::<Self>()),
        name: "Infallible",
        variants: &[Variant { name: "", discriminant: 0, fields: 0..0 }],
        fields: &[],
        impls: Impls::NONE,
    }),
    |_, _| ()
);
describe!(RangeFull as Self = &Type::Transient, |_, _| ());

/// The ids of the ranges with an end, which are known by the type of their bounds alone. Every second is inclusive.
pub(crate) const RANGES: [core::any::TypeId; 4] =
    [id::<Range<()>>(), id::<RangeInclusive<()>>(), id::<RangeTo<()>>(), id::<RangeToInclusive<()>>()];

macro_rules! ranges {
    ($($range:ident: |$value:ident| $($position:literal $name:literal $bound:expr),*;)*) => {$(
        describe!(
            where [T: Value], clones [T] $range<T> as $range<T::ShaderId> = &Type::Struct(&Struct {
                id: id::<$range<()>>(),
                name: stringify!($range),
                fields: &[$(Field::new($name, T::SHADER_TYPE)),*],
                impls: Impls::NONE,
                offsets: &[],
            }),
            |$value, to| { $(T::write_as_field::<Self, $position>($bound, to);)* }
        );
    )*};
}
ranges! {
    Range: |range| 0 "start" &range.start, 1 "end" &range.end;
    RangeInclusive: |range| 0 "start" range.start(), 1 "end" range.end();
    RangeTo: |range| 0 "end" &range.end;
    RangeToInclusive: |range| 0 "end" &range.end;
}
describe!(where [T: Value], clones [T] RangeFrom<T> as RangeFrom<T::ShaderId> = &Type::RangeFrom(T::SHADER_TYPE), |range, to| range.start.write_parts(to));

macro_rules! wrappers {
    ($($name:ident)*) => {$(
        describe!(
            where [T: Value], clones [T] $name<T> as $name<T::ShaderId> = &Type::Struct(&Struct {
                id: id::<$name<T::ShaderId>>(),
                name: stringify!($name),
                fields: &[Field::new("0", T::SHADER_TYPE)],
                impls: Impls::NONE,
                offsets: &[],
            }),
            |value, to| value.0.write_as_field::<Self, 0>(to),
            |_| T::sample_of_variant(0).map($name)
        );
    )*};
}
wrappers!(Reverse Wrapping);

/// The iterators that a signature can spell out.
macro_rules! transients {
    ($($name:ident)*) => { transients!($([T] $name<T> as $name<T::ShaderId>;)*); };
    ($([$($param:ident)*] $ty:ty as $id:ty;)*) => {$(
        describe!(where [$($param: Value),*] $ty as $id = &Type::Transient, |_, _| ());
    )*};
}
pub(super) use transients;
transients!(Rev Copied Cloned Enumerate Skip Take StepBy);
transients! {
    [T] slice::Iter<'_, T> as slice::Iter<'static, T::ShaderId>;
    [T] slice::IterMut<'_, T> as slice::IterMut<'static, T::ShaderId>;
    [A B] Zip<A, B> as Zip<A::ShaderId, B::ShaderId>;
    [A B] Chain<A, B> as Chain<A::ShaderId, B::ShaderId>;
}
describe!(where [T: Value, const N: usize] array::IntoIter<T, N> as array::IntoIter<T::ShaderId, N> = &Type::Transient, |_, _| ());

/// Calls `each` once for every length of tuple, with the positions and a type name for each.
macro_rules! for_tuples {
    ($each:ident) => {
        for_tuples!($each [] 0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L);
    };
    ($each:ident [$($done:tt)*]) => {
        $each!($($done)*);
    };
    ($each:ident [$($done:tt)*] $position:tt $name:ident $($rest:tt)*) => {
        $each!($($done)*);
        for_tuples!($each [$($done)* $position $name] $($rest)*);
    };
}
pub(crate) use for_tuples;

macro_rules! tuple {
    ($($position:tt $name:ident)*) => {
        describe!(
            where [$($name: Value),*], clones [$($name),*] ($($name,)*) as ($($name::ShaderId,)*) = &Type::Tuple(&[$(Field::new(stringify!($position), $name::SHADER_TYPE)),*]),
            |_value, _to| { $($name::write_as_field::<Self, $position>(&_value.$position, _to);)* },
            |_| Some(($($name::sample_of_variant(0)?,)*))
        );
    };
}
for_tuples!(tuple);

#[diagnostic::on_unimplemented(
    message = "this built-in has the type `{Expected}`, not `{Self}`",
    label = "expected `{Expected}`"
)]
pub trait IsBuiltIn<Expected> {}

impl<T> IsBuiltIn<T> for T {}

pub const fn built_in<T: IsBuiltIn<Expected>, Expected>(built_in: BuiltIn) -> BuiltIn {
    built_in
}

#[diagnostic::on_unimplemented(
    message = "this built-in is an array of `f32`, not `{Self}`",
    label = "expected `[f32; N]`"
)]
pub trait IsDistances {}

#[diagnostic::do_not_recommend]
impl<const N: usize> IsDistances for [f32; N] {}

pub const fn distances<T: IsDistances>(built_in: BuiltIn) -> BuiltIn {
    built_in
}
