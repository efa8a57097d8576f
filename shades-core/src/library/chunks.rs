//! The parts of a slice: windows, chunks and runs.

use shades_macros::library;

#[library(impl<T> [T])]
pub mod divided_slice {
    use super::{runs, subarray};
    use crate::library::gpu;

    pub fn windows(&self, size: usize) -> _ {
        gpu::map(0..gpu::max(gpu::len(self) + 1, size) - size, move |start| &gpu::subslice(self, start, size))
    }

    #[given(LenOfChunk<R>)]
    pub fn array_windows(&self, size: Given) -> _ {
        gpu::map(windows(self, size()), move |window| subarray::at(window, 0_u32, size()))
    }

    #[given(LenOfChunk<R>)]
    pub fn first_chunk(&self, size: Given) -> _ {
        gpu::maybe(size() <= gpu::len(self), subarray::at(self, 0_u32, size()))
    }

    #[given(LenOfChunk<R>)]
    pub fn last_chunk(&self, size: Given) -> _ {
        first_chunk(&self[gpu::max(gpu::len(self), size()) - size()..], size)
    }

    #[given(LenOfChunk<R>)]
    pub fn split_first_chunk(&self, size: Given) -> _ {
        gpu::maybe(size() <= gpu::len(self), (subarray::at(self, 0_u32, size()), &self[size()..]))
    }

    #[given(LenOfChunk<R>)]
    #[inline]
    pub fn split_last_chunk(&self, size: Given) -> _ {
        let start = gpu::max(gpu::len(self), size()) - size();
        gpu::maybe(size() <= gpu::len(self), (&self[..start], subarray::at(self, start, size())))
    }

    #[given(LenOfChunk<R>)]
    pub fn first_chunk_mut(&mut self, size: Given) -> _ {
        gpu::maybe(size() <= gpu::len(self), &mut gpu::subarray(self, 0_u32, size()))
    }

    #[given(LenOfChunk<R>)]
    pub fn last_chunk_mut(&mut self, size: Given) -> _ {
        first_chunk_mut(&mut self[gpu::max(gpu::len(self), size()) - size()..], size)
    }

    #[given(LenOfChunk<R>)]
    pub fn split_first_chunk_mut(&mut self, size: Given) -> _ {
        gpu::maybe(size() <= gpu::len(self), (first_chunk_mut(self, size).0, &mut self[size()..]))
    }

    #[given(LenOfChunk<R>)]
    pub fn split_last_chunk_mut(&mut self, size: Given) -> _ {
        gpu::maybe(size() <= gpu::len(self), (&mut self[..gpu::len(self) - size()], last_chunk_mut(self, size).0))
    }

    #[given(LenOfChunk<R>)]
    #[inline]
    pub fn as_chunks(&self, size: Given) -> _ {
        let count = gpu::len(self) / size();
        let chunk = move |index| {
            let copy = gpu::subarray(self, index * size(), size());
            &copy
        };
        (&gpu::subslice(chunk, 0_u32, count), &self[count * size()..])
    }

    #[given(LenOfChunk<R>)]
    #[inline]
    pub fn as_chunks_mut(&mut self, size: Given) -> _ {
        let count = gpu::len(self) / size();
        let chunk = move |index| {
            // So that a write to a chunk that does not exist is dropped.
            let start = if index < count { index * size() } else { gpu::len(self) };
            &mut gpu::subarray(move |offset| &mut self[start + offset], 0_u32, size())
        };
        (&mut gpu::subslice(chunk, 0_u32, count), &mut self[count * size()..])
    }

    #[given(LenOfChunk<Self>)]
    pub fn as_flattened(&self, size: Given) -> _ {
        &gpu::subslice(move |index| &self[index / size()][index % size()], 0_u32, gpu::len(self) * size())
    }

    #[given(LenOfChunk<Self>)]
    pub fn as_flattened_mut(&mut self, size: Given) -> _ {
        &mut gpu::subslice(move |index| &mut self[index / size()][index % size()], 0_u32, gpu::len(self) * size())
    }

    pub fn chunks_exact(&self, size: usize) -> _ {
        gpu::map(0..gpu::len(self) / size, move |index| &gpu::subslice(self, index * size, size))
    }

    pub fn chunks_exact_mut(&mut self, size: usize) -> _ {
        gpu::map(0..gpu::len(self) / size, move |index| &mut gpu::subslice(self, index * size, size))
    }

    pub fn chunks(&self, size: usize) -> _ {
        gpu::map(gpu::step_by(0..gpu::len(self), size), move |start| &self[start..][..size])
    }

    pub fn chunks_mut(&mut self, size: usize) -> _ {
        gpu::map(gpu::step_by(0..gpu::len(self), size), move |start| &mut self[start..][..size])
    }

    pub fn rchunks(&self, size: usize) -> _ {
        gpu::map(gpu::step_by(gpu::rev(1..=gpu::len(self)), size), move |end| &self[end - gpu::min(end, size)..end])
    }

    pub fn rchunks_mut(&mut self, size: usize) -> _ {
        gpu::map(gpu::step_by(gpu::rev(1..=gpu::len(self)), size), move |end| &mut self[end - gpu::min(end, size)..end])
    }

    pub fn split(&self, is_separator: _) -> _ {
        gpu::map(runs::between(self, is_separator), move |(start, end)| &gpu::subslice(self, start, end - start))
    }

    pub fn split_mut(&mut self, is_separator: _) -> _ {
        gpu::map(runs::between(self, is_separator), move |(start, end)| &mut gpu::subslice(self, start, end - start))
    }

    pub fn rsplit(&self, is_separator: _) -> _ {
        gpu::rev(split(self, is_separator))
    }

    pub fn rsplit_mut(&mut self, is_separator: _) -> _ {
        gpu::rev(split_mut(self, is_separator))
    }

    pub fn chunk_by(&self, go_together: _) -> _ {
        gpu::map(runs::joined(self, go_together), move |(start, end)| &gpu::subslice(self, start, end - start))
    }

    pub fn chunk_by_mut(&mut self, go_together: _) -> _ {
        gpu::map(runs::joined(self, go_together), move |(start, end)| &mut gpu::subslice(self, start, end - start))
    }
}

#[library(impl<'a, T> ChunksExact<'a, T>, impl<'a, T> ChunksExactMut<'a, T>)]
pub mod exact_chunks {
    use crate::library::gpu;
    use core::slice::{ChunksExact, ChunksExactMut};

    pub fn remainder(&self) -> _ {
        gpu::with_state(self, |all, size| &all[gpu::len(all) / size * size..])
    }

    pub fn into_remainder(self) -> _ {
        gpu::with_state(self, |all, size| &mut all[gpu::len(all) / size * size..])
    }
}

/// Iterators over the start and end of each run. Their state is the elements, the test, and the bounds of what is left.
#[library]
pub mod runs {
    use crate::library::{gpu, hints};

    /// The start is past the end once the last run is taken, since that may be empty.
    fn between(elements: _, is_separator: _) -> _ {
        gpu::generator(
            (elements, is_separator, 0_u32, gpu::len(elements)),
            (first_between, last_between, gpu::nothing(), hint_between),
        )
    }

    fn hint_between(state: &mut _) -> _ {
        hints::one_up_to(state.3 + 1 - state.2)
    }

    #[inline]
    fn first_between(state: &mut _) -> _ {
        let (start, mut end) = (state.2, state.2);
        let is_left = start <= state.3;
        while end < state.3 && !(state.1)(&gpu::unchecked(state.0, end)) {
            end += 1;
        }
        state.2 = end + is_left as u32;
        gpu::maybe(is_left, (start, end))
    }

    #[inline]
    fn last_between(state: &mut _) -> _ {
        let (mut start, end) = (state.3, state.3);
        let is_left = state.2 <= end;
        while start > state.2 && !(state.1)(&gpu::unchecked(state.0, start - 1)) {
            start -= 1;
        }
        if start > state.2 {
            state.3 = start - 1;
        } else {
            state.2 = end + 1;
        }
        gpu::maybe(is_left, (start, end))
    }

    fn joined(elements: _, go_together: _) -> _ {
        gpu::generator(
            (elements, go_together, 0_u32, gpu::len(elements)),
            (first_joined, last_joined, gpu::nothing(), hint_joined),
        )
    }

    fn hint_joined(state: &mut _) -> _ {
        hints::one_up_to(state.3 - state.2)
    }

    fn goes_on_at(state: &mut _, position: usize) -> bool {
        (state.1)(&gpu::unchecked(state.0, position - 1), &gpu::unchecked(state.0, position))
    }

    #[inline]
    fn first_joined(state: &mut _) -> _ {
        let (start, mut end) = (state.2, gpu::min(state.2 + 1, state.3));
        while end < state.3 && goes_on_at(state, end) {
            end += 1;
        }
        state.2 = end;
        gpu::maybe(start < end, (start, end))
    }

    #[inline]
    fn last_joined(state: &mut _) -> _ {
        let (mut start, end) = (gpu::max(state.2 + 1, state.3) - 1, state.3);
        while start > state.2 && goes_on_at(state, start) {
            start -= 1;
        }
        state.3 = start;
        gpu::maybe(start < end, (start, end))
    }
}

/// A shared reference to an array inside a slice is a copy of it.
#[library]
pub mod subarray {
    use crate::library::gpu;

    fn at(elements: &_, start: usize, len: usize) -> _ {
        &gpu::generate(gpu::subarray(elements, start, len), |index| elements[start + index])
    }

    #[inline]
    pub fn try_from(elements: _) -> Output {
        let mut result = gpu::zero();
        result.tag = (gpu::len(elements) != gpu::len(result.0)) as u32;
        result.0 = at(elements, 0_u32, gpu::len(result.0));
        result
    }

    #[inline]
    pub fn try_from_mut(elements: &mut _, size: Given) -> Output {
        let mut result = gpu::success(&mut gpu::subarray(elements, 0_u32, size()));
        result.tag = (gpu::len(elements) != size()) as u32;
        result
    }
}
