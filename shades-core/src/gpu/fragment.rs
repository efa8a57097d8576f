//! What only a fragment stage can do.

use glam::{Vec2, Vec3, Vec3A, Vec4};

#[doc(hidden)]
pub use crate::library::twins::{discard, dpdx, dpdy, fwidth};

/// The payload with which [`discard()`] unwinds on the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discarded;

/// Drops the current fragment. On the CPU it unwinds with [`Discarded`], which [`unless_discarded`] catches.
pub fn discard() -> ! {
    std::panic::resume_unwind(Box::new(Discarded))
}

/// Runs a fragment function on the CPU. `None` if it calls [`discard()`].
pub fn unless_discarded<T>(fragment: impl FnOnce() -> T) -> Option<T> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(fragment)) {
        Ok(value) => Some(value),
        Err(payload) if payload.is::<Discarded>() => None,
        Err(payload) => std::panic::resume_unwind(payload),
    }
}

/// `f32` and its vectors.
pub trait Differentiable: Default + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! differentiable {
    ($($ty:ty),*) => {$(
        impl sealed::Sealed for $ty {}
        impl Differentiable for $ty {}
    )*};
}
differentiable!(f32, Vec2, Vec3, Vec3A, Vec4);

/// How much `value` changes from one pixel to the next in x. On the CPU, which has no neighbours, zero.
pub fn dpdx<T: Differentiable>(_value: T) -> T {
    T::default()
}

/// How much `value` changes from one pixel to the next in y. On the CPU, which has no neighbours, zero.
pub fn dpdy<T: Differentiable>(_value: T) -> T {
    T::default()
}

/// `dpdx(value).abs() + dpdy(value).abs()`
pub fn fwidth<T: Differentiable>(_value: T) -> T {
    T::default()
}
