//! The impls that std's generic functions go through. Each is found from the types in the call.

use super::{ItemPath, Known, Library, Numeric, Operator, Scalars, Slot, Value, op};
use crate::graph::{self, Fact, ReadConstant, Type};
use crate::library::{self, twins};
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

/// An iterator or a slice.
pub trait Sequence {
    type Item;
}

impl<I: Iterator> Sequence for I {
    type Item = I::Item;
}

impl<T> Sequence for [T] {
    type Item = T;
}

pub struct CloneOf<T>(Slot<T>);

impl<T: Operator<op::Clone, ()>> Known for CloneOf<T> {
    const FACT: Fact = T::FACT;
}

/// `Default` for what a `&mut` leads to.
pub struct DefaultBehind<R>(PhantomData<R>);

impl<T: Value + Default> Known for DefaultBehind<&mut T> {
    const FACT: Fact = <DefaultOf<T> as Known>::FACT;
}

/// `Clone` for the items of an iterator or `Option`.
pub struct CloneOfItem<R>(Slot<R>);

impl<R: IntoIterator<Item: Operator<op::Clone, ()>>> Known for CloneOfItem<R> {
    const FACT: Fact = <CloneOf<R::Item> as Known>::FACT;
}

/// A comparison of values, and of a sequence's items.
macro_rules! comparisons {
    ($($op:ident::$operator:ident: $of:ident, $of_item:ident;)*) => {$(
        pub struct $of<T>(Slot<T>);

        impl<T: Operator<op::$op, T>> Known for $of<T> {
            const FACT: Fact = Fact::Compare(graph::Operator::$operator, &T::FACT);
        }

        pub struct $of_item<S: ?Sized>(Slot<S>);

        impl<S: Sequence + ?Sized> Known for $of_item<S>
        where
            S::Item: Operator<op::$op, S::Item>,
        {
            const FACT: Fact = <$of<S::Item> as Known>::FACT;
        }
    )*};
}

// Rust requires `Ord` to agree with `PartialOrd`.
comparisons! {
    PartialOrd::Lt: LessOf, LessOfItem;
    PartialOrd::Le: AtMostOf, AtMostOfItem;
    PartialEq::Eq: EqualOf, EqualOfItem;
}

/// `<` on the keys that `F` gives for a sequence's items.
pub struct LessOfKey<S: ?Sized, F>(Slot<S>, F);

impl<S: Sequence + ?Sized, F: FnMut(&S::Item) -> K, K: Operator<op::PartialOrd, K>> Known for LessOfKey<S, F> {
    const FACT: Fact = <LessOf<K> as Known>::FACT;
}

/// The impl of `Sum` or `Product` that makes an `R` of the items of `I`.
pub struct TotalOf<Op, I, R>(Op, I, R);

impl<Op, I: Iterator, R: Operator<Op, I::Item>> Known for TotalOf<Op, I, R> {
    const FACT: Fact = R::FACT;
}

pub type SumOf<I, R> = TotalOf<op::Sum, I, R>;
pub type ProductOf<I, R> = TotalOf<op::Product, I, R>;

impl<R: Numeric + Value, Item: Numeric> Operator<op::Sum, Item> for R {
    const FACT: Fact = Fact::Library(&(library::totals::sum, <()>::TYPE, R::TYPE));
}

impl<R: Numeric + Value + Default, Item: Numeric> Operator<op::Product, Item> for R {
    const FACT: Fact = match (R::PRODUCT, R::TYPE) {
        (None, Type::Scalar(_) | Type::Vector(..)) => Fact::Library(&(library::totals::product, <()>::TYPE, R::TYPE)),
        // The default of a transform is the identity.
        (Some(_), Type::Vector(..)) => Fact::Given(&library::totals::of_quaternions, &<DefaultOf<R> as Known>::FACT),
        _ => Fact::Given(&library::totals::of_transforms, &<DefaultOf<R> as Known>::FACT),
    };
}

/// Stands for the iterator in the graph of a `Sum` or `Product`, which serves all iterators.
pub struct AnyIterator<T>(PhantomData<T>);

impl<T> Iterator for AnyIterator<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        None
    }
}

super::describe!(where [T: Value] AnyIterator<T> as AnyIterator<T::Id> = &Type::Transient, |_, _| ());

/// The twin of both `array::from_fn` and `iter::from_fn`. The call's result `R` tells which is meant.
pub struct from_fn {}

pub struct FromFn<R>(R);

impl from_fn {
    pub fn __link<F: Fn(A) -> R, A, R>(
        &self,
        _: &F,
        _: Slot<()>,
        _: &impl Sized,
    ) -> super::Named<FromFn<R>, FromFn<R>, F> {
        super::any()
    }
}

macro_rules! from_fn {
    ($([$($generics:tt)*] $result:ty = $twin:ident, $callee:ty;)*) => {$(
        impl<$($generics)*> Known for FromFn<$result> {
            const FACT: Fact = <$callee as Known>::FACT;
        }

        impl<$($generics)*> ItemPath for FromFn<$result> {
            const PATH: fn() -> &'static str = twins::$twin::PATH;
        }
    )*};
}
from_fn! {
    [T: Value, const N: usize] [T; N] = array_from_fn, Library<library::functions::array_from_fn, (), [T; N]>;
    [F] core::iter::FromFn<F> = iter_from_fn, library::sources::iter_from_fn;
}
