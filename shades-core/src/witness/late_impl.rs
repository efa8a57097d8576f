//! Replaces the `Clone` or `Default` that a callee is given, where its type turns out to hold a closure or iterator.
//!
//! Method lookup tries an impl that needs no substitute, and then the traits here in their order.

use super::by_name::callee;
use super::{
    CloneOfElement, CloneOfItem, Duplicating, Flag, Given, ImplOf, Known, Library, Named, Sequence, ShaderImpl, Slot,
    TakeOf, TransientOption, any, op,
};

/// A callee that goes through an impl.
pub trait HasImpl {
    type Impl;
    type With<Other>;
}

impl<F, Impl, This: ?Sized, Output> HasImpl for Library<Given<F, Impl>, This, Output> {
    type Impl = Impl;
    type With<Other> = Library<Given<F, Other>, This, Output>;
}

impl<C: HasImpl, P, F> HasImpl for Named<C, P, F> {
    type Impl = C::Impl;
    type With<Other> = Named<C::With<Other>, P, F>;
}

macro_rules! callees {
    ($($method:ident)*) => {$(
        impl<Impl, T: ?Sized> HasImpl for callee::$method<Impl, T> {
            type Impl = Impl;
            type With<Other> = callee::$method<Other, T>;
        }
    )*};
}
callees!(clone clone_from);

pub trait HasSubstitute {
    type Substitute;
}

macro_rules! substitutes {
    ($([$($generics:tt)*] $lacking:ty => $substitute:ty;)*) => {
        $(impl<$($generics)*> HasSubstitute for $lacking { type Substitute = $substitute; })*
    };
}
substitutes! {
    [R: IntoIterator] CloneOfItem<R> => Duplicating<R::Item>;
    [S: Sequence + ?Sized] CloneOfElement<S> => Duplicating<S::Item>;
    [T] ImplOf<op::ListedClone, T, T> => Duplicating<T>;
    [Place, T] TakeOf<Place, Option<T>> => TakeOf<Place, TransientOption>;
}

impl<C: HasImpl<Impl: Known>> Slot<C> {
    pub fn __with_impl(self) -> Self {
        self
    }
}

pub trait SubstitutesImpl<Answer>: Sized {
    fn __with_impl(self) -> Slot<Answer> {
        any()
    }
}

impl<C: HasImpl<Impl: HasSubstitute>> SubstitutesImpl<C::With<<C::Impl as HasSubstitute>::Substitute>> for Slot<C> {}

/// Words the refusal.
pub trait LacksImpl<C: HasImpl> {
    fn __with_impl(&self) -> Slot<Flag<false>>
    where
        (): ShaderImpl<C::Impl>,
    {
        any()
    }
}

impl<C: HasImpl> LacksImpl<C> for Slot<C> {}

/// Any other callee of such a name.
pub trait NeedsNoImpl: Sized {
    fn __with_impl(&mut self) -> Self {
        any()
    }
}

impl<C> NeedsNoImpl for Slot<C> {}
