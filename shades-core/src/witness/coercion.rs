//! Questions about types that may be no shader types, such as a closure's result. None of them can fail.
//!
//! Method lookup tries the trait that takes `self`, then the one that takes `&self`, and last [`Unanswered`].

use super::{Code, Describe, Flag, ImplOf, Known, Named, Operator, Own, Slot, Value, any, for_tuples, op};
use crate::graph::Fact;
use core::any::type_name;
use core::ops::ControlFlow;

pub struct NameOf<T: ?Sized>(Slot<T>);

impl<T: ?Sized> Known for NameOf<T> {
    const FACT: Fact = Fact::TypeName(type_name::<T>);
}

pub fn name_of<T>(_: &T) -> NameOf<T> {
    any()
}

/// The subject of a question. Lookup would go through it if it were a reference.
pub fn about<T>(_: &T) -> Slot<T> {
    any()
}

/// The parameters of a closure or function, as a tuple.
pub trait Callable<Params>: Sized {
    fn __params(self) -> NameOf<Params> {
        any()
    }
}

pub trait CallableInPlace<Params>: Sized {
    fn __is_in_place(self) -> Flag<true> {
        Flag
    }
}

macro_rules! callable {
    ($($position:tt $name:ident)*) => {
        impl<This: FnOnce($($name),*) -> R, R, $($name),*> Callable<($($name,)*)> for Slot<This> {}
        impl<This: FnMut($($name),*) -> R, R, $($name),*> CallableInPlace<($($name,)*)> for Slot<This> {}
    };
}
for_tuples!(callable);

/// The `From` that `?` goes through, from its operand to the result of the enclosing body.
pub trait Converts: Sized {
    type Answer;

    fn __conversion(self) -> Self::Answer {
        any()
    }
}

impl<T, E, U, F: Operator<op::From, E>> Converts for Slot<(Result<T, E>, Result<U, F>)> {
    type Answer = ImplOf<op::From, F, E>;
}

/// A result that needs no stand-in.
impl<T: Value> Slot<T> {
    pub fn __described(self) -> T {
        any()
    }
}

pub trait Described<T>: Sized {
    /// The type of a `let` without a value.
    fn __declared(self) -> Slot<T> {
        any()
    }
}

impl<T: Value> Described<T> for Slot<T> {}

/// An `Option`, `Result`, `ControlFlow` or array of closures or iterators, and the type `StandIn` of the same shape.
///
/// `Side` keeps the two impls for one type apart.
pub trait Undescribed<StandIn, Side = ()>: Sized {
    fn __described(self) -> StandIn {
        any()
    }
}

impl<T> Undescribed<super::TransientOption> for Slot<Option<T>> {}
impl<T, E: Value> Undescribed<Result<Code, E>> for Slot<Result<T, E>> {}
impl<T: Value, E> Undescribed<Result<T, Code>, Flag<false>> for Slot<Result<T, E>> {}
impl<B, C: Value> Undescribed<ControlFlow<Code, C>> for Slot<ControlFlow<B, C>> {}
impl<B: Value, C> Undescribed<ControlFlow<B, Code>, Flag<false>> for Slot<ControlFlow<B, C>> {}
impl<T, const N: usize> Undescribed<[Code; N]> for Slot<[T; N]> {}

/// The same where both sides hold one, which lookup tries later.
pub trait OnBothSides {
    type StandIn;

    fn __described(&self) -> Self::StandIn {
        any()
    }
}

impl<T, E> OnBothSides for Slot<Result<T, E>> {
    type StandIn = Result<Code, Code>;
}

impl<B, C> OnBothSides for Slot<ControlFlow<B, C>> {
    type StandIn = ControlFlow<Code, Code>;
}

/// The type of a constructor. Method lookup cannot start from a `Wrapper<_>` that dereferences to its parameter.
pub struct Constructed<T>(T);

impl<T> Constructed<T> {
    pub fn __link<F>(&self, _: &F, _: Slot<()>, _: &T) -> impl Known + use<T, F>
    where
        T: Value,
    {
        any::<Named<Slot<T>, Slot<T>, F>>()
    }
}

pub trait OwnType<T>: Sized {
    fn __shielded(self) -> Constructed<T> {
        any()
    }
}

impl<T: Describe<Precision = Own>> OwnType<T> for Slot<T> {}

pub trait Unanswered<T> {
    fn __as_data(&mut self) -> T {
        any()
    }

    fn __shielded(&mut self) -> T {
        any()
    }

    /// What is no shader type is refused where it is made, unless it is a closure or iterator.
    fn __declared(&mut self) -> Slot<Code> {
        any()
    }

    fn __params(&mut self) -> Flag<false> {
        Flag
    }

    fn __is_in_place(&mut self) -> Flag<false> {
        Flag
    }

    fn __conversion(&mut self) -> Flag<false> {
        Flag
    }

    fn __with_stand_in(&mut self) -> T {
        any()
    }

    fn __described(&mut self) -> T {
        any()
    }

    fn __constructing(&mut self, _: impl Sized) -> T {
        any()
    }
}

impl<T> Unanswered<T> for Slot<T> {}
