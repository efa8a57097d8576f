//! Stands in for the `Output` of a library function where that holds a closure or iterator, and so has no description.
//!
//! Method lookup starts from a `&Slot`. It tries a callee that needs no stand-in, then the traits here in their order, and last [`Unanswered`](super::Unanswered).

use super::{Known, Library, Named, OnBothSides, Slot, Undescribed, VariantOf, any};
use core::iter::{Repeat, RepeatN};

/// Stands in for a closure, an iterator, or anything that holds one.
pub type Code = core::ops::RangeFull;

impl<T> Undescribed<Repeat<Code>> for Slot<Repeat<T>> {}
impl<T> Undescribed<RepeatN<Code>> for Slot<RepeatN<T>> {}

/// These stay as they are, and so are refused.
macro_rules! numbers {
    ($($number:ident)*) => {$(impl Undescribed<$number> for Slot<$number> {})*};
}
numbers!(f64 i8 i16 i64 i128 u8 u16 u64 u128);

/// A callee of the library, or a variant.
pub trait HasOutput {
    type Output;
    type With<StandIn>;
}

impl<F, This: ?Sized, Output> HasOutput for Library<F, This, Output> {
    type Output = Output;
    type With<StandIn> = Library<F, This, StandIn>;
}

impl<T, const INDEX: usize> HasOutput for VariantOf<T, INDEX> {
    type Output = T;
    type With<StandIn> = VariantOf<StandIn, INDEX>;
}

impl<C: HasOutput, P, F> HasOutput for Named<C, P, F> {
    type Output = C::Output;
    type With<StandIn> = Named<C::With<StandIn>, P, F>;
}

impl<C: Known> Slot<C> {
    pub fn __with_stand_in(&self) -> C {
        any()
    }
}

pub trait ShapedOutput<Answer, StandIn, Side> {
    fn __with_stand_in(&self) -> Answer {
        any()
    }
}

impl<C: HasOutput, S, Side> ShapedOutput<C::With<S>, S, Side> for Slot<C> where Slot<C::Output>: Undescribed<S, Side> {}

pub trait OutputOnBothSides<Answer> {
    fn __with_stand_in(&self) -> Answer {
        any()
    }
}

impl<C: HasOutput, S> OutputOnBothSides<C::With<S>> for &Slot<C> where Slot<C::Output>: OnBothSides<StandIn = S> {}

pub trait OtherOutput<Answer> {
    fn __with_stand_in(&mut self) -> Answer {
        any()
    }
}

impl<C: HasOutput> OtherOutput<C::With<Code>> for &Slot<C> {}
