//! What a shader needs to know of std's iterators.

use super::{Numeric, Operator, Value, describe, op, transients};
use crate::graph::{Fact, Type};
use core::iter::*;
use core::{array, ops, option, slice};

/// The linker copies an iterator's state, and what its closures own.
macro_rules! clones {
    ($([$($generics:tt)*] $($ty:ty),*;)*) => {$(clones!(@each [$($generics)*] $($ty),*);)*};
    (@each $generics:tt $($ty:ty),*) => {$(clones!(@one $generics $ty);)*};
    (@one [$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> Operator<op::Clone, ()> for $ty {
            const FACT: Fact = Fact::BuiltIn;
        }
    };
}
clones! {
    [T: Numeric] ops::RangeFrom<T>;
    [T] slice::Iter<'_, T>, slice::Windows<'_, T>, slice::Chunks<'_, T>, slice::ChunksExact<'_, T>;
    [T: Copy] Once<T>, Repeat<T>, RepeatN<T>;
    [T: Copy, const N: usize] array::IntoIter<T, N>;
    [I: Operator<op::Clone, ()>] Rev<I>, Copied<I>, Cloned<I>, Enumerate<I>, Skip<I>, Take<I>, StepBy<I>, Cycle<I>, Fuse<I>;
    [I: Operator<op::Clone, ()> + Iterator<Item: Copy>] Peekable<I>;
    [I: Operator<op::Clone, ()>, F: Copy] Map<I, F>, Filter<I, F>, FilterMap<I, F>, TakeWhile<I, F>, SkipWhile<I, F>, MapWhile<I, F>;
    [I: Operator<op::Clone, ()>, U: IntoIterator, F: Copy] FlatMap<I, U, F>;
    [A: Operator<op::Clone, ()>, B: Operator<op::Clone, ()>] Zip<A, B>, Chain<A, B>;
}

describe!(where [I: Value + Iterator] Peekable<I> as [I::ShaderId; 0] = &Type::Transient, |_, _| ());
describe!(where [I: Value + Iterator<Item: IntoIterator>] Flatten<I> as [I::ShaderId; 1] = &Type::Transient, |_, _| ());
transients!(Once Empty Repeat RepeatN Fuse Cycle);
transients! {
    [T] slice::Windows<'_, T> as slice::Windows<'static, T::ShaderId>;
    [T] slice::Chunks<'_, T> as slice::Chunks<'static, T::ShaderId>;
    [T] slice::ChunksExact<'_, T> as slice::ChunksExact<'static, T::ShaderId>;
    [T] slice::ChunksMut<'_, T> as slice::ChunksMut<'static, T::ShaderId>;
    [T] slice::ChunksExactMut<'_, T> as slice::ChunksExactMut<'static, T::ShaderId>;
    [T] option::Iter<'_, T> as option::Iter<'static, T::ShaderId>;
    [T] option::IntoIter<T> as option::IntoIter<T::ShaderId>;
    [I F] Map<I, F> as Map<I::ShaderId, F::ShaderId>;
    [I F] Filter<I, F> as Filter<I::ShaderId, F::ShaderId>;
}
