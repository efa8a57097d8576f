//! Stands for the iterator in a graph that serves all iterators, such as that of an `impl Sum`.

use super::Value;
use crate::graph::Type;
use core::marker::PhantomData;

pub struct AnyIterator<T>(PhantomData<T>);

impl<T> Clone for AnyIterator<T> {
    fn clone(&self) -> Self {
        Self(PhantomData)
    }
}

impl<T> DoubleEndedIterator for AnyIterator<T> {
    fn next_back(&mut self) -> Option<T> {
        None
    }
}

impl<T> ExactSizeIterator for AnyIterator<T> {}

impl<T> Iterator for AnyIterator<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        None
    }
}

super::describe!(where [T: Value] AnyIterator<T> as AnyIterator<T::ShaderId> = &Type::Transient, |_, _| ());
