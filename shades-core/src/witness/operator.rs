//! The counterparts of std's operator traits, which say what an operator does on the GPU.

use super::{Known, Slot, any, for_tuples};
use crate::graph::Fact;
use crate::library;
use core::any::type_name;
use core::cmp::{Ordering, Reverse};
use glam::EulerRot;
use glam::prelude::*;

/// The shader counterpart of the std trait that `Op` names.
#[diagnostic::on_unimplemented(
    message = "shaders cannot see an `impl` for `{Self}` that this needs",
    label = "needs `{Op}`",
    note = "put `#[shader]` on the `impl`; a `#[derive(..)]` must come below `#[shader]`, not above it",
    note = "in generic code, name the operator's trait in the bounds"
)]
#[doc(hidden)]
pub trait Operator<Op, Rhs: ?Sized> {
    const FACT: Fact;
}

#[doc(hidden)]
pub trait WithItself<Op>: Operator<Op, Self> {}

impl<Op, T: Operator<Op, T> + ?Sized> WithItself<Op> for T {}

pub mod op {
    macro_rules! markers {
        ($($name:ident)*) => { $(pub struct $name;)* };
    }
    markers!(
        Add Sub Mul Div Rem BitAnd BitOr BitXor Shl Shr Neg Not
        AddAssign SubAssign MulAssign DivAssign RemAssign BitAndAssign BitOrAssign BitXorAssign ShlAssign ShrAssign
        PartialEq PartialOrd Ord Limits Index IndexMut From Into Clone ListedClone TryFrom TryInto AsRef AsMut Deref DerefMut
        Iterator DoubleEndedIterator ExactSizeIterator IntoIterator Sum Product FromIterator Extend
    );
}

pub struct ImplOf<Op, L: ?Sized, R: ?Sized>(Op, Slot<L>, Slot<R>);

impl<Op, L: Operator<Op, R> + ?Sized, R: ?Sized> Known for ImplOf<Op, L, R> {
    const FACT: Fact = L::FACT;
}

/// The answer to a question about an operator.
pub trait Implementation: Known {
    /// See [`Fact::Coercing`]. Only `clamp` has a third operand.
    const OPERANDS: fn() -> &'static str = type_name::<()>;
}

impl<Op, L: Operator<Op, R> + ?Sized, R: ?Sized> Implementation for ImplOf<Op, L, R> {
    const OPERANDS: fn() -> &'static str = type_name::<(&L, &R, &R)>;
}

impl Implementation for Slot<()> {}

/// A type whose operators come from std or glam. Whether it has a given one is rustc's to say.
pub trait Numeric {
    /// What `*` does, where that is not the GPU's product.
    const PRODUCT: Option<Fact> = None;
}

// One impl for all operators would need a bound on `Op`, which rustc reports even if an operand has an error.
macro_rules! arithmetic {
    ($($op:ident)*; $($product:ident)*) => {
        $(impl<L: Numeric, R: Numeric> Operator<op::$op, R> for L {
            const FACT: Fact = Fact::BuiltIn;
        })*
        $(impl<L: Numeric, R: Numeric> Operator<op::$product, R> for L {
            const FACT: Fact = match (L::PRODUCT, R::PRODUCT) {
                (Some(product), _) | (_, Some(product)) => product,
                _ => Fact::BuiltIn,
            };
        })*
    };
}
arithmetic!(
    Add Sub Div BitAnd BitOr BitXor Shl Shr Neg Not
    AddAssign SubAssign DivAssign BitAndAssign BitOrAssign BitXorAssign ShlAssign ShrAssign;
    Mul MulAssign
);

/// Tells whether glam's `%` on a type is the same on every CPU.
pub trait Remainder {
    type Rounding;
}

/// `Vec4` and `Vec3A` floor with SIMD, and truncate without.
pub trait Portable {}

impl Portable for () {}

macro_rules! remainders {
    ($($op:ident)*) => {$(
        impl<L: Remainder<Rounding: Portable>, R: Remainder<Rounding: Portable>> Operator<op::$op, R> for L {
            const FACT: Fact = Fact::BuiltIn;
        }
    )*};
}
remainders!(Rem RemAssign);

macro_rules! built_in {
    ($($op:ident $rhs:ty),* => $types:tt) => {
        $(built_in!(@each $op $rhs, $types);)*
    };
    (@each $op:ident $rhs:ty, [$($ty:ty),*]) => {
        $(impl Operator<op::$op, $rhs> for $ty { const FACT: Fact = Fact::BuiltIn; })*
    };
}

macro_rules! numeric {
    ($($ty:ident $(% $rounding:ident)? $(* $product:path)?,)*) => {
        $(
            impl Numeric for $ty { $(const PRODUCT: Option<Fact> = Some(Fact::Library(&($product, <() as super::Value>::SHADER_TYPE, <() as super::Value>::SHADER_TYPE)));)? }
            #[allow(unused_parens)]
            impl Remainder for $ty { type Rounding = ($($rounding)?); }
        )*
        built_in!(PartialEq Self, PartialOrd Self, Ord Self => [$($ty),*]);
    };
}

// The types that shaders lack are refused where they arise. Listing them here saves a second error.
numeric! {
    f32, i32, u32, isize, usize, bool, f64, i8, u8, i16, u16, i64, u64,
    Vec2, Vec3, Vec3A % Vec3A, Vec4 % Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4,
    BVec2, BVec3, BVec3A, BVec4, BVec4A, Mat2, Mat3, Mat3A, Mat4,
    Quat * library::QUAT_PRODUCT, Affine2 * library::AFFINE_PRODUCT, Affine3 * library::AFFINE_PRODUCT, Affine3A * library::AFFINE_PRODUCT,
}
built_in!(PartialEq Self, PartialOrd Self, Ord Self => [Ordering, EulerRot, core::slice::GetDisjointMutError]);

/// An index that std or glam takes. With one of the user's types, the impl is the user's.
pub trait Position {}

impl<T: Numeric> Position for T {}
impl<T> Position for core::ops::Range<T> {}
impl<T> Position for core::ops::RangeFrom<T> {}
impl<T> Position for core::ops::RangeTo<T> {}
impl<T> Position for core::ops::RangeInclusive<T> {}
impl<T> Position for core::ops::RangeToInclusive<T> {}
impl Position for core::ops::RangeFull {}

macro_rules! indexed {
    ($($indexed:ty)*) => {
        $(impl<I: Position> Operator<op::Index, I> for $indexed { const FACT: Fact = Fact::BuiltIn; })*
        $(impl<I: Position> Operator<op::IndexMut, I> for $indexed { const FACT: Fact = Fact::BuiltIn; })*
    };
}
indexed!(Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4);

/// Stands for the missing operand of `-` and `!`.
impl Numeric for () {}

impl<T: Numeric> Numeric for &T {
    const PRODUCT: Option<Fact> = T::PRODUCT;
}

impl<T: Remainder> Remainder for &T {
    type Rounding = T::Rounding;
}

/// Implements [`Operator`] once for each line. Generics go in square brackets.
macro_rules! operators {
    ($([$($generics:tt)*] $op:ident<$rhs:ty> for $ty:ty = $fact:expr;)*) => {
        $(impl<$($generics)*> Operator<op::$op, $rhs> for $ty { const FACT: Fact = $fact; })*
    };
}

pub(super) use operators;

/// Rust does not compare a number with a reference to one. Listing them here saves a second error.
macro_rules! mismatched {
    ($op:ident: $($ty:ident)*) => {$(
        built_in!($op $ty => [&$ty, &&$ty, &mut $ty]);
        built_in!($op &$ty => [$ty]);
    )*};
}

macro_rules! comparisons {
    ($($op:ident)*) => {$(
        mismatched!($op: f32 i32 u32 isize usize);
        operators! {
            [A: Operator<op::$op, B> + ?Sized, B: ?Sized] $op<&B> for &A = of_references(A::FACT);
            [A: Operator<op::$op, B> + ?Sized, B: ?Sized] $op<&mut B> for &mut A = of_references(A::FACT);
            [A: Operator<op::$op, B> + ?Sized, B: ?Sized] $op<&mut B> for &A = of_references(A::FACT);
            [T: Operator<op::$op, T>] $op<Self> for Option<T> = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>, E: Operator<op::$op, E>] $op<Self> for Result<T, E> = Fact::Fieldwise(&[T::FACT, E::FACT]);
            [B: Operator<op::$op, B>, C: Operator<op::$op, C>] $op<Self> for core::ops::ControlFlow<B, C> = Fact::Fieldwise(&[C::FACT, B::FACT]);
            [T: Operator<op::$op, T>] $op<Self> for core::num::Wrapping<T> = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, U>, U, const N: usize] $op<[U; N]> for [T; N] = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, U>, U] $op<[U]> for [T] = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>, const N: usize] $op<[T; N]> for [T] = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>, const N: usize] $op<[T]> for [T; N] = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>, const N: usize] $op<[T; N]> for &[T] = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>] $op<Self> for core::ops::Range<T> = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>] $op<Self> for core::ops::RangeInclusive<T> = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>] $op<Self> for core::ops::RangeTo<T> = Fact::Fieldwise(&[T::FACT]);
            [T: Operator<op::$op, T>] $op<Self> for core::ops::RangeToInclusive<T> = Fact::Fieldwise(&[T::FACT]);
            [T] $op<Self> for core::marker::PhantomData<T> = Fact::BuiltIn;
        }
    )*};
}
comparisons!(PartialEq PartialOrd Ord);

/// References pass every comparison on, but have their own `max`, `min` and `clamp`.
const fn of_references(of_referents: Fact) -> Fact {
    match of_referents {
        Fact::Methods([cmp, _, _, _]) => Fact::Methods(core::slice::from_ref(cmp)),
        other => other,
    }
}

/// `max`, `min` and `clamp` belong to `Ord`, but unless they are written out they compare with `<`.
impl<T: Operator<op::Ord, T> + Operator<op::PartialOrd, T>> Operator<op::Limits, T> for T {
    const FACT: Fact = Fact::Several(&[<T as Operator<op::Ord, T>>::FACT, <T as Operator<op::PartialOrd, T>>::FACT]);
}

operators! {
    [A: Operator<op::PartialEq, B> + ?Sized, B: ?Sized] PartialEq<&B> for &mut A = A::FACT;
    [T: Operator<op::PartialEq, T>, const N: usize] PartialEq<&[T]> for [T; N] = Fact::Fieldwise(&[T::FACT]);
    [T: Operator<op::PartialEq, T>, const N: usize] PartialEq<&mut [T]> for [T; N] = Fact::Fieldwise(&[T::FACT]);
    [T: Operator<op::PartialEq, T>, const N: usize] PartialEq<[T; N]> for &mut [T] = Fact::Fieldwise(&[T::FACT]);
    [T: Operator<op::PartialEq, T>] PartialEq<Self> for Reverse<T> = Fact::Fieldwise(&[T::FACT]);
    [T: Operator<op::PartialOrd, T>] PartialOrd<Self> for Reverse<T> = Fact::Reversed(&Fact::Fieldwise(&[T::FACT]));
    [T: Operator<op::Ord, T>] Ord<Self> for Reverse<T> = Fact::Reversed(&Fact::Fieldwise(&[T::FACT]));
    [T] PartialEq<Self> for core::mem::Discriminant<T> = Fact::BuiltIn;
    [T, const N: usize] AsRef<[T]> for [T; N] = Fact::BuiltIn;
    [T, const N: usize] AsMut<[T]> for [T; N] = Fact::BuiltIn;
    [T: Operator<op::Iterator, ()> + ?Sized] Iterator<()> for &mut T = T::FACT;
    [T] AsRef<[T]> for [T] = Fact::BuiltIn;
    [T] AsMut<[T]> for [T] = Fact::BuiltIn;
    [T: Operator<op::AsRef, U> + ?Sized, U: ?Sized] AsRef<U> for &T = T::FACT;
    [T: Operator<op::AsRef, U> + ?Sized, U: ?Sized] AsRef<U> for &mut T = T::FACT;
    [T: Operator<op::AsMut, U> + ?Sized, U: ?Sized] AsMut<U> for &mut T = T::FACT;
    [T: ?Sized] Deref<()> for &T = Fact::BuiltIn;
    [T: ?Sized] Deref<()> for &mut T = Fact::BuiltIn;
    [T: ?Sized] DerefMut<()> for &mut T = Fact::BuiltIn;
    [T, I: Position, const N: usize] Index<I> for [T; N] = Fact::BuiltIn;
    [T, I: Position] Index<I> for [T] = Fact::BuiltIn;
    [T, I: Position, const N: usize] IndexMut<I> for [T; N] = Fact::BuiltIn;
    [T, I: Position] IndexMut<I> for [T] = Fact::BuiltIn;
    [T: Operator<op::Index, I> + ?Sized, I] Index<I> for &T = T::FACT;
    [T: Operator<op::Index, I> + ?Sized, I] Index<I> for &mut T = T::FACT;
}

/// glam's views of its types as arrays.
macro_rules! views {
    ($($ty:ident)*) => {
        operators! {$(
            [T: super::Value, const N: usize] AsRef<[T; N]> for $ty =
                Fact::Library(&(library::gpu::reshape, <() as super::Value>::SHADER_TYPE, <[T; N] as super::Value>::SHADER_TYPE));
        )*}
    };
}
views!(Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 Quat Mat2 Mat3 Mat4);

macro_rules! mutable_views {
    ($($ty:ident)*) => { operators! { $([T, const N: usize] AsMut<[T; N]> for $ty = library::by_name::lanes_mut;)* } };
}
mutable_views!(Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4);
operators! {
    [] AsMut<[f32; 4]> for Mat2 = library::by_name::entries_mut;
    [] AsMut<[f32; 9]> for Mat3 = library::by_name::entries_mut;
    [] AsMut<[f32; 16]> for Mat4 = library::by_name::entries_mut;
}

macro_rules! tuple {
    ($($position:tt $name:ident)*) => {
        operators! {
            [$($name: Operator<op::PartialEq, $name>),*] PartialEq<Self> for ($($name,)*) = Fact::Fieldwise(&[$($name::FACT),*]);
            [$($name: Operator<op::PartialOrd, $name>),*] PartialOrd<Self> for ($($name,)*) = Fact::Fieldwise(&[$($name::FACT),*]);
            [$($name: Operator<op::Ord, $name>),*] Ord<Self> for ($($name,)*) = Fact::Fieldwise(&[$($name::FACT),*]);
        }
    };
}
for_tuples!(tuple);

/// The operands of `+=`. Method lookup prefers [`RightFirst`], which only two visible numbers have.
pub struct Operands<L, R>(L, R);

pub fn operands<L, R>(_: &L, _: &R) -> Operands<L, R> {
    any()
}

#[derive(Clone, Copy)]
pub struct Flag<const VALUE: bool>;

impl<const VALUE: bool> Known for Flag<VALUE> {
    const FACT: Fact = Fact::Flag(VALUE);
}

pub trait Number {}
impl Number for f32 {}
impl Number for f64 {}
impl Number for i32 {}
impl Number for u32 {}
impl Number for isize {}
impl Number for usize {}
impl Number for bool {}

pub trait RightFirst {
    fn __right_first(&self) -> Flag<true> {
        Flag
    }
}

impl<L: Number, R: Number> RightFirst for Operands<L, R> {}

pub trait LeftFirst {
    fn __right_first(&self) -> Flag<false> {
        Flag
    }
}

impl<L, R> LeftFirst for &Operands<L, R> {}
