//! Gives a closure, function or adaptor a type with a description, where the copy hands it to a type parameter.
//!
//! The linker goes by the value, so the generic item's graph serves as it is. Method lookup tries a shader type, a
//! reference to code, code itself, and last leaves the type as it is.

use super::{AnyIterator, Pointer, Slot, Value, any, for_tuples};

/// `Kind` keeps the impls apart.
pub trait HasStandIn<Kind> {
    type Data;
}

impl<I: Iterator> HasStandIn<Slot<I>> for I {
    type Data = AnyIterator<I::Item>;
}

macro_rules! function {
    ($($position:tt $name:ident)*) => {
        // Through the last bound, a pointer that Rust expects tells a generic function its arguments.
        impl<This: FnOnce($($name),*) -> R, R, Passing, Data, $($name),*> HasStandIn<(($($name,)*), Passing)> for This
        where
            ($($name,)*): Pointer<R, Passing, Pointer = Data>,
            Data: FnOnce($($name),*) -> R,
        {
            type Data = Data;
        }
    };
}
for_tuples!(function);

impl<T: Value> Slot<T> {
    pub fn __as_data(self) -> T {
        any()
    }
}

pub trait BorrowedCode<Kind>: Sized {
    type Data;

    fn __as_data(self) -> Self::Data {
        any()
    }
}

impl<'a, T: HasStandIn<Kind, Data: 'a>, Kind> BorrowedCode<Kind> for Slot<&'a T> {
    type Data = &'a T::Data;
}

impl<'a, T: HasStandIn<Kind, Data: 'a>, Kind> BorrowedCode<Kind> for Slot<&'a mut T> {
    type Data = &'a mut T::Data;
}

pub trait OwnedCode<Kind> {
    type Data;

    fn __as_data(&self) -> Self::Data {
        any()
    }
}

impl<T: HasStandIn<Kind>, Kind> OwnedCode<Kind> for Slot<T> {
    type Data = T::Data;
}
