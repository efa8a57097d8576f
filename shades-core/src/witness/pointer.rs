//! The `fn` pointers that a shader can hold.

use super::{Describe, Own, Single, Slot, Value, describe, for_tuples};
use crate::graph::Type;

/// The pointer that takes the tuple `Self` and gives `R`. Its references are for any lifetime, which makes it another type.
pub trait Pointer<R, Passing> {
    type Pointer;
}

/// A parameter that is no reference. It leaves one impl of [`Pointer`] to infer.
pub trait ByValue: Sized {}

impl<T: Describe<Precision: NoReference>> ByValue for T {}

pub trait NoReference {}

impl NoReference for Single {}
impl NoReference for Own {}

macro_rules! function_pointer {
    ($($position:tt $name:ident)*) => {
        describe!(where [R: Value, $($name: Value),*] fn($($name),*) -> R as fn($($name::ShaderId),*) -> R::ShaderId = &Type::Transient, |_, _| ());
        impl<R, $($name: ByValue),*> Pointer<R, ()> for ($($name,)*) { type Pointer = fn($($name),*) -> R; }
    };
}

for_tuples!(function_pointer);

/// Each way of passing parameters by reference makes another type. This goes through them all, a parameter at a time.
macro_rules! borrowing_pointers {
    ($kind:ident [$($done:tt)*] $name:ident $($rest:ident)*) => {
        borrowing_pointers!($kind [$($done)* ($name 0 [+ ByValue])] $($rest)*);
        borrowing_pointers!(borrows [$($done)* ($name 1 [] &)] $($rest)*);
        borrowing_pointers!(borrows [$($done)* ($name 2 [] &mut)] $($rest)*);
    };
    (plain $done:tt) => {};
    (borrows [$(($name:ident $passing:literal [$($bound:tt)*] $($borrow:tt)*))*]) => {
        describe!(
            where [R: Value, $($name: Value + ?Sized),*] fn($($($borrow)* $name),*) -> R
                as fn($([$name::ShaderId; $passing]),*) -> Slot<R::ShaderId> = &Type::Transient, |_, _| ()
        );
        impl<R, $($name: ?Sized $($bound)*),*> Pointer<R, ($([(); $passing],)*)> for ($($($borrow)* $name,)*) {
            type Pointer = fn($($($borrow)* $name),*) -> R;
        }
    };
}

/// Those whose result borrows from their first parameter.
macro_rules! lending_pointers {
    ($($kind:literal $given:tt $result:tt)*) => {$(
        lending_pointers!(@one $kind $given $result);
        lending_pointers!(@one $kind $given $result B);
    )*};
    (@one $kind:literal [$($given:tt)*] [$($result:tt)*] $($other:ident)?) => {
        describe!(
            where [R: Value + ?Sized, A: Value + ?Sized, $($other: Value)?] fn($($given)* A, $($other)?) -> $($result)* R
                as Slot<fn([A::ShaderId; $kind], $($other::ShaderId)?) -> R::ShaderId> = &Type::Transient, |_, _| ()
        );
    };
}

#[allow(coherence_leak_check, reason = "`fn(&A)` and `fn(A)` are different types")]
const _: () = {
    borrowing_pointers!(plain [] A);
    borrowing_pointers!(plain [] A B);
    borrowing_pointers!(plain [] A B C);
    lending_pointers!(0 [&] [&] 1 [&mut] [&] 2 [&mut] [&mut]);
};
