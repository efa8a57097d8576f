//! Carries types out of the copy of a body, and turns them into facts.

use super::{Describe, SinglePrecision, Value};
use crate::graph::Fact;
use core::any::TypeId;
use core::marker::PhantomData;

/// Holds no value, only a type for rustc to infer.
pub struct Slot<T: ?Sized>(PhantomData<fn() -> *const T>);

impl<T: ?Sized> Copy for Slot<T> {}

impl<T: ?Sized> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

pub const fn slot<T: ?Sized>() -> Slot<T> {
    Slot(PhantomData)
}

pub fn any<T>() -> T {
    unreachable!("the copy of a shader's body is never run")
}

pub fn open<T>(_: Slot<T>) -> T {
    any()
}

/// Gives a closure its return type.
pub const fn returning<R, F: FnOnce() -> R>(_: Slot<R>, closure: F) -> F {
    closure
}

pub fn peek<T>(_: &T) -> T {
    any()
}

pub fn tie<T: ?Sized>(_: Slot<T>, _: &T) {}

pub fn array_of<T, const N: usize>(array: [T; N], _: T) -> [T; N] {
    array
}

pub fn same<T>(_: &T, _: &T) {}

pub const fn id<T: ?Sized + 'static>() -> TypeId {
    TypeId::of::<T>()
}

/// A type that stands for a fact.
pub trait Known {
    const FACT: Fact;
}

/// A tuple of [`Known`] types.
pub trait Group {
    const FACTS: &'static [Fact];
}

macro_rules! groups {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Known, $($rest: Known),*> Group for ($first, $($rest,)*) {
            const FACTS: &'static [Fact] = &[$first::FACT, $($rest::FACT),*];
        }
        groups!($($rest)*);
    };
}
groups!(A B C D E F G H I J K L M N O P);

pub const fn read<G: Group>(_: Slot<G>) -> &'static [Fact] {
    G::FACTS
}

impl<T: Value + ?Sized> Known for Slot<T> {
    const FACT: Fact = Fact::Type(T::SHADER_TYPE);
}

pub fn type_of<T: Value>(_: &T) -> T::ShaderAnswer {
    any()
}

pub fn type_named<T: Value + ?Sized>() -> T::ShaderAnswer {
    any()
}

/// Refuses a float literal that Rust makes an `f64`.
pub fn single<T: Describe<Precision: SinglePrecision>>(_: &T) {}

/// Refuses an integer literal that may have fallen back to `i32`.
pub fn typed<T: NotByDefault>(_: &T) {}

#[diagnostic::on_unimplemented(
    message = "a shader cannot see whether this function's result gives this literal its type",
    label = "give it a suffix, such as `_u32` or `_i32`"
)]
pub trait NotByDefault {}

#[diagnostic::do_not_recommend]
impl NotByDefault for u32 {}
#[diagnostic::do_not_recommend]
impl NotByDefault for usize {}
#[diagnostic::do_not_recommend]
impl NotByDefault for isize {}

/// The value of a variable, in a block whose imports must not hide it.
pub struct Unhidden;

pub fn unhidden(_: impl StillVariable) {}

#[diagnostic::on_unimplemented(
    message = "a `use` in this block hides a variable of this name, which a shader cannot follow",
    label = "rename the variable, or write the item's path here"
)]
pub trait StillVariable {}

#[diagnostic::do_not_recommend]
impl StillVariable for Unhidden {}

/// Types that stand for the value of a const generic, named after its type.
pub mod constant {
    macro_rules! markers {
        ($($ty:ident)*) => { $(pub struct $ty<const N: core::primitive::$ty>;)* };
    }
    markers!(bool char i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}
