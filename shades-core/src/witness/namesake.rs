//! Lets a method of std or glam win over a trait's of the same name, where lookup meets both in one step.
//!
//! The library's siblings are those of traits too, so rustc would find that step ambiguous. A body catches the lookup
//! just before it, and looks again on an [`InShader`], where the library comes first.

use super::{InShader, Plain, Sequence, Slot, any};
use core::ops::Deref;
use glam::prelude::*;

/// A step at which a lookup is caught, and the receiver for the next one.
pub trait Caught<Kind, const LOOKUP: usize> {
    type Next;
}

/// A method that takes `self`, called on a reference.
pub struct Copied;
/// A matrix's method, called on a value. They all take `&self`.
pub struct OfMatrix;
/// One of the few such methods of a vector.
pub struct OfVector;
/// A slice's method that takes `&self`.
pub struct OfSlice;

macro_rules! steps {
    ($($generics:tt $kind:ident $lookup:literal: $($step:ty),* => $next:ty;)*) => {
        $($(steps!(@one $generics $kind $lookup, $step, $next);)*)*
    };
    (@one [$($generics:tt)*] $kind:ident $lookup:literal, $step:ty, $next:ty) => {
        impl<$($generics)*> Caught<$kind, $lookup> for $step {
            type Next = $next;
        }
    };
}

// The last that lookup tries of a type `X` is `&mut X`. A first lookup makes sure that this is not the receiver itself.
macro_rules! references_to {
    ($($ty:ident)*) => {
        steps! { $([] Copied 0: InShader<&$ty>, InShader<&mut $ty>, InShader<&&$ty>, InShader<&&mut $ty> => <Self as Deref>::Target;)* }
    };
}
references_to!(f32 i32 u32 isize usize Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 Quat);

steps! {
    [T: Plain] Copied 1: &mut &T, &mut &mut T => InShader<T>;

    [] OfMatrix 0: Mat2, Mat3, Mat3A, Mat4, Affine2, Affine3, Affine3A => InShader<&'static Self>;
    [] OfVector 0: Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4 => InShader<&'static Self>;

    [T] OfSlice 0: InShader<&[T]>, InShader<[T]> => SliceMethods<T>;
    [T] OfSlice 0: InShader<&mut [T]>, InShader<&&[T]> => <Self as Deref>::Target;
    [T, const N: usize] OfSlice 0: InShader<&[T; N]>, InShader<&mut [T; N]> => <Self as Deref>::Target;
    [T, const N: usize] OfSlice 0: InShader<[T; N]> => Self;
    [T] OfSlice 1: &mut &mut [T], &mut &&[T] => SliceMethods<T>;
    [T, const N: usize] OfSlice 1: &mut &[T; N], &mut &mut [T; N], InShader<[T; N]> => [T; N];
    [T, const N: usize] OfSlice 2: &mut [T; N] => SliceMethods<T>;
}

pub struct SliceMethods<T>(Slot<T>);

impl<T> crate::library::OfSlices for SliceMethods<T> {}

impl<T> Sequence for SliceMethods<T> {
    type Item = T;
}

/// What the sibling that catches a lookup gives.
pub struct Again<Next>(Slot<Next>);

impl<Next> Again<Next> {
    pub fn __again(&self) -> Next {
        any()
    }

    pub fn __or<Callee>(self, callee: Callee) -> Callee {
        callee
    }
}

/// Takes the place of the receiver in a lookup, if an earlier one has found the callee.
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
