//! Asks whether a type has an impl, without failing if it has none.

use super::{Describe, Flag, Operator, Own, Sample, Slot};
use crate::graph::Fact;

/// Tells what shaders can see of `T`: an inherent constant hides that of [`Unseen`], unless its bounds fail.
pub struct Seen<Op, T: ?Sized, Rhs: ?Sized>(Op, Slot<T>, Slot<Rhs>);

impl<Op, T: Operator<Op, Rhs> + ?Sized, Rhs: ?Sized> Seen<Op, T, Rhs> {
    pub const IMPL: Option<Fact> = Some(T::FACT);
}

impl<T: Describe<Precision = Own> + ?Sized> Seen<Own, T, ()> {
    pub const IS_OWN: bool = true;
}

impl<T: Clone> Seen<Own, T, ()> {
    pub const IS_CLONE: bool = true;
}

impl<T: Copy> Seen<Own, T, ()> {
    pub const IS_COPY: bool = true;
}

impl<T: core::ops::Deref + ?Sized> Seen<Own, T, ()> {
    pub const DEREF: Option<Fact> = Some(Fact::Flag(false));
}

pub const fn or(first: Option<Fact>, second: Option<Fact>) -> Option<Fact> {
    if first.is_some() { first } else { second }
}

#[allow(drop_bounds, reason = "only a type's own impl counts")]
impl<T: Drop + ?Sized> Seen<Own, T, ()> {
    pub const DROPS: Flag<true> = Flag;
}

#[diagnostic::on_unimplemented(
    message = "a shader runs no destructors, and this type has a `Drop`",
    label = "it could write through what it borrows",
    note = "remove the `impl Drop`, and call a method where the value ends"
)]
pub trait Undropped {}

#[diagnostic::do_not_recommend]
impl Undropped for Flag<false> {}

pub const fn undropped(_: impl Undropped + Copy) {}

impl<T: Sample> Seen<Own, T, ()> {
    pub fn sample() -> Option<T> {
        T::sample()
    }
}

pub trait Unseen {
    fn sample<T>() -> Option<T> {
        None
    }

    const IMPL: Option<Fact> = None;
    const IS_OWN: bool = false;
    const IS_CLONE: bool = false;
    const IS_COPY: bool = false;
    const DEREF: Option<Fact> = None;
    const DROPS: Flag<false> = Flag;
}

impl<Op, T: ?Sized, Rhs: ?Sized> Unseen for Seen<Op, T, Rhs> {}
