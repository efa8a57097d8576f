//! The impls that std's generic functions go through. Each is found from the types in the call.

use super::by_name::callee;
use super::{Group, ImplOf, ItemPath, Known, Library, NameOf, Operator, Scalars, Slot, Value, op};
use crate::graph::{self, Fact, ReadConstant, Type};
use crate::library::{self, twins};
use core::marker::PhantomData;
use core::ops::Deref;

/// The library function `F`, with `Impl` as its last argument.
pub struct Given<F, Impl>(F, Impl);

impl<F: Known, Impl: Known> Known for Given<F, Impl> {
    const FACT: Fact = Fact::Given(&F::FACT, &Impl::FACT);
}

/// A tuple of impls.
pub struct Several<G>(G);

impl<G: Group> Known for Several<G> {
    const FACT: Fact = Fact::Several(G::FACTS);
}

pub struct DefaultOf<R>(PhantomData<R>);

impl<R: Value + Default> Known for DefaultOf<R> {
    const FACT: Fact = Fact::Default(&Writer(|scalars| {
        R::default().write_parts(scalars);
        R::SHADER_TYPE
    }));
}

struct Writer(fn(&mut Scalars) -> &'static Type);

impl ReadConstant for Writer {
    fn read(&self, scalars: &mut Scalars) -> &'static Type {
        self.0(scalars)
    }
}

/// An iterator, a slice, or the [`Bounds`] of a range.
pub trait Sequence {
    type Item;
}

impl<I: Iterator> Sequence for I {
    type Item = I::Item;
}

impl<T> Sequence for [T] {
    type Item = T;
}

/// A range need not be an iterator.
pub struct Bounds<R: ?Sized>(Slot<R>);

macro_rules! bounds {
    ($($range:ident)*) => {$(
        impl<T> Sequence for Bounds<core::ops::$range<T>> {
            type Item = T;
        }
    )*};
}
bounds!(Range RangeInclusive RangeFrom RangeTo RangeToInclusive);

pub type OrderOfBounds<R> = Several<(AtMostOfItem<Bounds<R>>, LessOfItem<Bounds<R>>)>;

/// `bound <= value`, `value <= bound` and `value < bound`, for the value that `V` refers to.
pub type OrderWithBounds<R, V> =
    Several<(ItemAtMost<Bounds<R>, V>, AtMostItem<Bounds<R>, V>, LessThanItem<Bounds<R>, V>)>;

pub struct CloneOf<T>(Slot<T>);

impl<T: Value> Known for CloneOf<T> {
    const FACT: Fact = T::SHADER_CLONE;
}

/// `Default` for what a `&mut` leads to.
pub struct DefaultBehind<R>(PhantomData<R>);

impl<T: Value + Default> Known for DefaultBehind<&mut T> {
    const FACT: Fact = <DefaultOf<T> as Known>::FACT;
}

/// The length of the arrays in `T`, which is a slice of them or the result of a method that gives them.
pub struct LenOfChunk<T: ?Sized>(Slot<T>);

macro_rules! chunks {
    ($($ty:ty),*) => {$(
        impl<T, const N: usize> Known for LenOfChunk<$ty> {
            const FACT: Fact = Fact::Default(&super::seen::Evaluated(N));
        }
    )*};
}
chunks!([[T; N]], (&[[T; N]], &[T]), (&mut [[T; N]], &mut [T]));
chunks!(Option<&mut [T; N]>, Option<(&mut [T; N], &mut [T])>, Option<(&mut [T], &mut [T; N])>);
chunks!(Option<&[T; N]>, Option<(&[T; N], &[T])>, Option<(&[T], &[T; N])>, core::slice::ArrayWindows<'_, T, N>);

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

comparisons! {
    PartialOrd::Lt: LessOf, LessOfItem;
    PartialOrd::Le: AtMostOf, AtMostOfItem;
    Ord::Lt: BeforeOf, BeforeOfItem;
}

pub type MinOf<T> = callee::min<ImplOf<op::Limits, T, T>, T>;
pub type MaxOf<T> = callee::max<ImplOf<op::Limits, T, T>, T>;
pub type NamesOf<A, B> = Several<(NameOf<A>, NameOf<B>)>;
pub type TakeOf<Place, R> = Several<(NameOf<Place>, DefaultOf<R>)>;

/// Each line declares an impl that is found from its parameters as another one, under the bounds in square brackets.
macro_rules! found_as {
    ($($(#[$doc:meta])* $name:ident<$($param:ident),*> [$($generics:tt)*] = $other:ty;)*) => {$(
        $(#[$doc])*
        pub struct $name<$($param: ?Sized),*>($(Slot<$param>),*);

        impl<$($generics)*> Known for $name<$($param),*> {
            const FACT: Fact = <$other as Known>::FACT;
        }
    )*};
}

found_as! {
    /// `Clone` for the items of an iterator or `Option`.
    CloneOfItem<R> [R: IntoIterator<Item: Value>] = CloneOf<R::Item>;
    CloneOfElement<S> [S: Sequence<Item: Value> + ?Sized] = CloneOf<S::Item>;
    /// `<` on the keys that `F` gives for a sequence's items.
    LessOfKey<S, F> [S: Sequence + ?Sized, F: FnMut(&S::Item) -> K, K: Operator<op::PartialOrd, K>] = LessOf<K>;
    /// Likewise by `Ord::cmp`.
    BeforeOfKey<S, F> [S: Sequence + ?Sized, F: FnMut(&S::Item) -> K, K: Operator<op::Ord, K>] = BeforeOf<K>;
    /// `<=`, for an `F` that takes the items themselves.
    AtMostOfMapped<I, F> [I: IntoIterator, F: FnMut(I::Item) -> K, K: Operator<op::PartialOrd, K>] = AtMostOf<K>;
    EqualOfItem<S> [S: Sequence<Item: Operator<op::PartialEq, S::Item>> + ?Sized] =
        callee::eq<ImplOf<op::PartialEq, S::Item, S::Item>, ()>;
    /// Comparisons between an item and what `V` refers to, which may be of another type.
    ItemEquals<S, V> [S: Sequence<Item: Operator<op::PartialEq, V::Target>>, V: Deref] =
        callee::eq<ImplOf<op::PartialEq, S::Item, V::Target>, ()>;
    ItemAtMost<S, V> [S: Sequence<Item: Operator<op::PartialOrd, V::Target>>, V: Deref] =
        callee::le<ImplOf<op::PartialOrd, S::Item, V::Target>, ()>;
    AtMostItem<S, V> [S: Sequence, V: Deref<Target: Operator<op::PartialOrd, S::Item>>] =
        callee::le<ImplOf<op::PartialOrd, V::Target, S::Item>, ()>;
    LessThanItem<S, V> [S: Sequence, V: Deref<Target: Operator<op::PartialOrd, S::Item>>] =
        callee::lt<ImplOf<op::PartialOrd, V::Target, S::Item>, ()>;
    TotalOrderOf<T> [T: Operator<op::Ord, T> + Value] = callee::cmp<ImplOf<op::Ord, T, T>, T>;
    TotalOrderOfItem<S> [S: Sequence<Item: Operator<op::Ord, S::Item> + Value> + ?Sized] = TotalOrderOf<S::Item>;

    /// For the payload of an `Option`.
    DerefOfItem<O> [O: IntoIterator<Item: Operator<op::Deref, ()>>] = callee::deref<ImplOf<op::Deref, O::Item, ()>, ()>;
    DerefMutOfItem<O> [O: IntoIterator<Item: Operator<op::DerefMut, ()>>] = callee::deref_mut<ImplOf<op::DerefMut, O::Item, ()>, ()>;
    NameOfMapped<I, F> [I: Iterator, F: FnMut(I::Item) -> U, U] = NameOf<U>;
    NameOfItem<I> [I: Iterator] = NameOf<I::Item>;
    /// A comparison of two iterators' items, and the name of the second.
    EqualityOfItems<I, J> [I: Iterator<Item: Operator<op::PartialEq, J::Item>>, J: IntoIterator] =
        Several<(callee::eq<ImplOf<op::PartialEq, I::Item, J::Item>, ()>, NameOf<J>)>;
    OrderOfItems<I, J> [I: Iterator<Item: Operator<op::PartialOrd, J::Item> + Value>, J: IntoIterator] =
        Several<(callee::partial_cmp<ImplOf<op::PartialOrd, I::Item, J::Item>, I::Item>, NameOf<J>)>;
    TotalOrderOfItems<I, J> [I: Iterator<Item: Operator<op::Ord, I::Item> + Value>, J] =
        Several<(TotalOrderOfItem<I>, NameOf<J>)>;
}

/// Declares a twin that goes by the call's result. That tells `core::array`'s functions from their namesakes in `core::iter`
/// and `core::slice`.
macro_rules! namesakes {
    ($($name:ident($($arg:ident),*) as $chosen:ident { $([$($generics:tt)*] $result:ty = $twin:ident, $callee:ty $(where $item:ident)?;)* })*) => {$(
        pub struct $name {}

        pub struct $chosen<R>(R);

        impl $name {
            pub fn __link<F: Fn($($arg),*) -> R, $($arg,)* R>(&self, _: &F, _: Slot<()>, _: impl Sized) -> super::Named<$chosen<R>, $chosen<R>, F> {
                super::any()
            }
        }

        impl<R> super::HasOutput for $chosen<R> {
            type Output = R;
            type With<StandIn> = $chosen<StandIn>;
        }

        $(
            impl<$($generics)*> Known for $chosen<$result> where $($item: Value)? {
                const FACT: Fact = <$callee as Known>::FACT;
            }

            impl<$($generics)*> ItemPath for $chosen<$result> {
                const PATH: fn() -> &'static str = twins::$twin::PATH;
            }
        )*
    )*};
}
namesakes! {
    from_fn(A) as FromFn {
        [T, const N: usize] [T; N] = array_from_fn, Library<library::functions::array_from_fn, (), [T; N]> where T;
        [F] core::iter::FromFn<F> = iter_from_fn, library::sources::iter_from_fn;
    }
    repeat(A) as Repeated {
        [T, const N: usize] [T; N] =
            array_repeat, Library<Given<library::functions::array_repeat, CloneOf<T>>, (), [T; N]> where T;
        [T] core::iter::Repeat<T> =
            iter_repeat, Library<Given<library::sources::iter_repeat, CloneOf<T>>, (), T> where T;
    }
    repeat_n(A, B) as RepeatedN {
        [T] core::iter::RepeatN<T> = iter_repeat_n, Library<Given<library::sources::iter_repeat_n, CloneOf<T>>, (), T> where T;
    }
    from_ref(A) as FromRef {
        [T] &[T; 1] = array_from_ref, library::functions::array_from_ref;
        [T] &[T] = slice_from_ref, library::functions::slice_from_ref;
    }
    from_mut(A) as FromMut {
        [T] &mut [T; 1] = array_from_mut, library::functions::array_from_mut;
        [T] &mut [T] = slice_from_mut, library::functions::slice_from_mut;
    }
}
