//! The impls that std's generic functions go through. Each is found from the call's result `R`, or arguments `A`.

use super::{Known, Operator, Scalars, Slot, Value, op};
use crate::graph::{self, Fact, ReadConstant, Type};
use core::marker::PhantomData;

/// The library function `F`, with `Impl` as its last argument.
pub struct Given<F, Impl>(F, Impl);

impl<F: Known, Impl: Known> Known for Given<F, Impl> {
    const FACT: Fact = Fact::Given(&F::FACT, &Impl::FACT);
}

pub struct DefaultOf<R>(PhantomData<R>);

impl<R: Value + Default> Known for DefaultOf<R> {
    const FACT: Fact = Fact::Default(&Writer(|scalars| {
        R::default().write(scalars);
        R::TYPE
    }));
}

struct Writer(fn(&mut Scalars) -> &'static Type);

impl ReadConstant for Writer {
    fn read(&self, scalars: &mut Scalars) -> &'static Type {
        self.0(scalars)
    }
}

/// `Clone` for the items of an iterator or `Option`.
pub struct CloneOfItem<R>(Slot<R>);

impl<R: IntoIterator<Item: Operator<op::Clone, ()>>> Known for CloneOfItem<R> {
    const FACT: Fact = <R::Item as Operator<op::Clone, ()>>::FACT;
}

/// `<` on the payload of an `Option`. Rust requires `Ord` to agree with it.
pub struct LessOfItem<R>(Slot<R>);

impl<T: Operator<op::PartialOrd, T>> Known for LessOfItem<Option<T>> {
    const FACT: Fact = Fact::Compare(graph::Operator::Lt, &T::FACT);
}

/// `==` on what the only argument refers to.
pub struct EqualOfArgument<A>(Slot<A>);

impl<T: Operator<op::PartialEq, T>> Known for EqualOfArgument<(T,)> {
    const FACT: Fact = Fact::Compare(graph::Operator::Eq, &T::FACT);
}
