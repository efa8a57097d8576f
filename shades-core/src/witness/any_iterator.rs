//! Stands for the iterator in the graph of an `impl Sum` or its kin, and for an adaptor that goes to a type parameter.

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
