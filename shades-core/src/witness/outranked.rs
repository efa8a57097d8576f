//! Refuses a call for which lookup finds the library, where Rust has passed over its method and called a trait's.
//!
//! Rust sees no inherent methods on a number that has no type yet, and those of glam's traits only if they are imported.

use super::{Library, Slot, any};

pub struct Untyped<const IS_FLOAT: bool>;
pub struct Unimported;

/// On a number that has its type, lookup finds the inherent `to_ne_bytes` instead.
macro_rules! untyped {
    ($($name:ident $is_float:literal: $($ty:ident)*;)*) => {$(
        pub trait $name: Sized {
            #[allow(clippy::wrong_self_convention, reason = "it mirrors std's")]
            fn to_ne_bytes(self) -> Untyped<$is_float> {
                Untyped
            }
        }
        $(impl $name for $ty {} impl Literal for $ty {})*
    )*};
}
untyped! {
    UntypedFloat true: f32 f64;
    UntypedInteger false: i32 u32 isize usize;
}

pub trait Literal {}

/// Gives the number behind a receiver's references.
pub trait Numeric<T>: Sized {
    fn __number(self) -> T {
        any()
    }
}

impl<T: Literal> Numeric<T> for Slot<T> {}
impl<T: Literal> Numeric<T> for Slot<&T> {}
impl<T: Literal> Numeric<T> for Slot<&&T> {}
impl<T: Literal> Numeric<T> for Slot<&mut T> {}

pub trait NoNumber {
    fn __number(&self) -> u32 {
        0
    }
}

impl<T: ?Sized> NoNumber for Slot<T> {}

/// Holds for a receiver on which Rust sees the library's method. One `OF_ORD` is a trait's on integers anyway.
#[diagnostic::on_unimplemented(
    message = "Rust may call a trait's method here, and a shader would call that of std or glam",
    label = "the receiver's number has no type yet, or glam's trait may not be imported",
    note = "call the one that you mean by its path, as in `Trait::method(value)`"
)]
pub trait SeesLibrary<const OF_ORD: bool> {}

#[diagnostic::do_not_recommend]
impl<const N: usize, const OF_ORD: bool> SeesLibrary<OF_ORD> for [u8; N] {}

#[diagnostic::do_not_recommend]
impl SeesLibrary<true> for Untyped<false> {}

impl<F, This: ?Sized, Output> Slot<Library<F, This, Output>> {
    pub fn __unless_outranked<const OF_ORD: bool>(self, _: impl SeesLibrary<OF_ORD>) {}
}

pub trait OtherCallee: Sized {
    fn __unless_outranked<const OF_ORD: bool>(self, _: impl Sized) {}
}

impl<Callee> OtherCallee for Slot<Callee> {}

pub mod questions {
    pub use super::super::about as __about;
    pub use super::{
        NoNumber as _, Numeric as _, OtherCallee as _, Unimported as __Unimported, UntypedFloat as _,
        UntypedInteger as _,
    };
}
