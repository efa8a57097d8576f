//! Lets a method of std or glam win over a trait's of the same name, where lookup meets both in one step.
//!
//! The library's siblings are those of traits too, so rustc would find that step ambiguous. A body catches the lookup
//! just before it, and looks again on an [`InShader`], where the library comes first.

use super::{InShader, Plain, Sequence, Slot, any};
use glam::prelude::*;

/// The last step before the ambiguous one, and the receiver for the second lookup.
pub trait Before<Kind> {
    type Next;
}

/// A method that takes `self`, called on a reference.
pub struct Copied;
/// A matrix's method, called on a value. They all take `&self`.
pub struct OfMatrix;
/// One of the few such methods of a vector.
pub struct OfVector;
/// A slice's method that takes `&self`.
pub struct OfSlice<const ON_ARRAYS: bool>;

macro_rules! steps {
    ($($generics:tt $kind:ty: $($step:ty),* => $next:ty;)*) => {$($(steps!(@one $generics $kind, $step, $next);)*)*};
    (@one [$($generics:tt)*] $kind:ty, $step:ty, $next:ty) => {
        impl<$($generics)*> Before<$kind> for $step {
            type Next = $next;
        }
    };
}
steps! {
    [T: Plain] Copied: &mut &T, &mut &mut T => InShader<T>;
    [] OfMatrix: Mat2, Mat3, Mat3A, Mat4, Affine2, Affine3, Affine3A => InShader<&'static Self>;
    [] OfVector: Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4 => InShader<&'static Self>;
    [T, const A: bool] OfSlice<A>: InShader<&[T]>, InShader<[T]>, &mut &mut [T], &mut &&[T] => SliceMethods<T>;
    [T, const N: usize] OfSlice<true>: &mut [T; N] => SliceMethods<T>;

    // Where the receiver itself has the type of such a step, it would be caught too early.
    ['a, T: Plain] Copied: InShader<&'a mut &'a T> => &'a mut &'a T;
    ['a, T: Plain] Copied: InShader<&'a mut &'a mut T> => &'a mut &'a mut T;
}

pub struct SliceMethods<T>(Slot<T>);

impl<T> crate::library::OfSlices for SliceMethods<T> {}

impl<T> Sequence for SliceMethods<T> {
    type Item = T;
}

/// What the sibling that catches a lookup gives.
pub struct Caught<Next>(Slot<Next>);

impl<Next> Caught<Next> {
    pub fn __again(&self) -> Next {
        any()
    }

    pub fn __or<Callee>(self, callee: Callee) -> Callee {
        callee
    }
}

/// Takes the place of the receiver in the second lookup, if the first has found the callee.
pub struct Done;

pub trait Uncaught: Sized {
    fn __again(&self) -> Done {
        Done
    }

    fn __or(self, _: ()) -> Self {
        self
    }
}

impl<Callee> Uncaught for Callee {}
