//! Makes an integer literal that nothing has given a type an `i32`, as rustc is about to.
//!
//! A question about an impl for `Wrapper<u32>` would otherwise make the `1` of `Wrapper(1)` a `u32`, in the copy alone.

use super::Slot;
use core::ops::{Range, RangeInclusive};

/// The type argument of a generic type at this position.
pub trait Argument<const POSITION: usize> {
    type Type: ?Sized;
}

macro_rules! first_arguments {
    ($([$($params:tt)*] $ty:ty;)*) => { $(impl<$($params)*> Argument<0> for $ty { type Type = T; })* };
}
first_arguments! {
    [T, const N: usize] [T; N]; [T] [T]; [T: ?Sized] &T; [T: ?Sized] &mut T; [T] Option<T>; [T] Range<T>; [T] RangeInclusive<T>;
    [T, B] (T, B); [T, B, C] (T, B, C);
}

/// To prove this of a type whose first number is still open settles that.
pub trait StartsWithInt {}

impl StartsWithInt for i32 {}

impl<T: Argument<0, Type: StartsWithInt> + ?Sized> StartsWithInt for T {}

macro_rules! positions {
    ($($position:literal $method:ident)*) => {
        $(impl<T: Argument<$position, Type: StartsWithInt> + ?Sized> Slot<T> {
            pub fn $method(self) -> Self {
                self
            }
        })*

        pub trait Settled: Sized {
            $(fn $method(self) -> Self {
                self
            })*
        }
    };
}
positions!(0 __settle_first 1 __settle_second 2 __settle_third);

impl<T> Settled for T {}
