//! Stands for the iterator in a graph that serves all iterators, such as that of an `impl Sum`.

use super::{Describe, Duplicate, Known, Single, Value, Writer};
use crate::graph::{Fact, Type};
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

impl<T: Value> Describe for AnyIterator<T> {
    type ShaderId = AnyIterator<T::ShaderId>;
    type Precision = Single;
    const SHADER_TYPE: &'static Type = &Type::Transient;
    // It may be one of the user's, with a `Clone` of its own.
    const SHADER_CLONE: Fact = Duplicate::FACT;
    fn write_parts(&self, _: &mut impl Writer) {}
}
