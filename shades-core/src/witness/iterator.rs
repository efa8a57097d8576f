//! What a shader needs to know of std's iterators.

use super::{Value, describe, transients};
use crate::graph::Type;
use core::iter::*;
use core::{option, slice};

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
