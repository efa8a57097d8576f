//! Arrays and slices.

use shades_macros::library;

#[library(impl<T> [T])]
pub mod any_slice {
    use crate::library::{functions, gpu, iterator::any_iterator};
    use core::slice::GetDisjointMutError;

    pub fn len(&self) -> usize {
        gpu::len(self)
    }

    pub fn is_empty(&self) -> bool {
        gpu::len(self) == 0
    }

    pub fn iter(&self) -> _ {
        gpu::iter(&self)
    }

    pub fn iter_mut(&mut self) -> _ {
        gpu::iter(self)
    }

    pub fn get<I>(&self, index: usize) -> _ {
        gpu::maybe(gpu::is_within(self, index), &self[index])
    }

    pub fn get_mut<I>(&mut self, index: usize) -> _ {
        gpu::maybe(gpu::is_within(self, index), &mut self[index])
    }

    pub fn get_unchecked<I>(&self, index: usize) -> _ {
        if gpu::is_struct(index) { &self[index] } else { &gpu::unchecked(self, index) }
    }

    pub fn get_unchecked_mut<I>(&mut self, index: usize) -> _ {
        if gpu::is_struct(index) { &mut self[index] } else { &mut gpu::unchecked(self, index) }
    }

    #[inline]
    pub fn get_disjoint_mut(&mut self, positions: _) -> Output {
        // Unlike an index, an inclusive range must not be empty here.
        let is_outside = |part| !gpu::is_within(self, part) || (gpu::is_inclusive(part) && part.start > part.end);
        let fault = any_iterator::find(gpu::enumerate(positions), |(count, position)| {
            is_outside(*position) || any_iterator::any(0..*count, |earlier| overlap(positions[earlier], *position))
        });
        let elements = gpu::generate(positions, |index| &mut self[positions[index]]);
        if fault.tag == 0 {
            gpu::success(elements)
        } else if is_outside(fault.0.1) {
            gpu::failure(GetDisjointMutError::IndexOutOfBounds)
        } else {
            gpu::failure(GetDisjointMutError::OverlappingIndices)
        }
    }

    fn overlap(a: _, b: _) -> bool {
        if !gpu::is_struct(a) {
            a == b
        } else if gpu::is_inclusive(a) {
            a.start <= b.end && b.start <= a.end
        } else {
            a.start < b.end && b.start < a.end
        }
    }

    pub fn first(&self) -> _ {
        get(self, 0)
    }

    pub fn first_mut(&mut self) -> _ {
        get_mut(self, 0)
    }

    pub fn last(&self) -> _ {
        get(self, gpu::len(self) - 1)
    }

    pub fn last_mut(&mut self) -> _ {
        get_mut(self, gpu::len(self) - 1)
    }

    pub fn split_at(&self, middle: usize) -> _ {
        (&self[..middle], &self[middle..])
    }

    pub fn split_at_mut(&mut self, middle: usize) -> _ {
        (&mut self[..middle], &mut self[middle..])
    }

    pub fn split_at_checked(&self, middle: usize) -> _ {
        gpu::maybe(middle <= gpu::len(self), split_at(self, middle))
    }

    pub fn split_at_mut_checked(&mut self, middle: usize) -> _ {
        gpu::maybe(middle <= gpu::len(self), split_at_mut(self, middle))
    }

    pub fn split_first(&self) -> _ {
        gpu::maybe(gpu::len(self) > 0, (&self[0], &self[1_u32..]))
    }

    pub fn split_last(&self) -> _ {
        gpu::maybe(gpu::len(self) > 0, (&self[gpu::len(self) - 1], &self[..gpu::len(self) - 1]))
    }

    pub fn split_first_mut(&mut self) -> _ {
        gpu::maybe(gpu::len(self) > 0, (&mut self[0], &mut self[1_u32..]))
    }

    pub fn split_last_mut(&mut self) -> _ {
        gpu::maybe(gpu::len(self) > 0, (&mut self[gpu::len(self) - 1], &mut self[..gpu::len(self) - 1]))
    }

    #[given(EqualOfItem<Self>)]
    pub fn starts_with(&self, start: &[Lane], equal: Given) -> bool {
        gpu::len(start) <= gpu::len(self)
            && any_iterator::all(gpu::zip(self, start), |(own, wanted)| equal(own, wanted))
    }

    #[given(EqualOfItem<Self>)]
    pub fn ends_with(&self, end: &[Lane], equal: Given) -> bool {
        gpu::len(end) <= gpu::len(self) && starts_with(&self[gpu::len(self) - gpu::len(end)..], end, equal)
    }

    #[given(EqualOfItem<Self>)]
    pub fn strip_prefix(&self, start: &[Lane], equal: Given) -> _ {
        gpu::maybe(starts_with(self, start, equal), &self[gpu::len(start)..])
    }

    #[given(EqualOfItem<Self>)]
    pub fn strip_suffix(&self, end: &[Lane], equal: Given) -> _ {
        gpu::maybe(ends_with(self, end, equal), &self[..gpu::len(self) - gpu::len(end)])
    }

    #[given(EqualOfItem<Self>)]
    pub fn contains(&self, wanted: &_, equal: Given) -> bool {
        any_iterator::any(gpu::iter(self), |element| equal(element, wanted))
    }

    #[inline]
    pub fn swap(&mut self, a: usize, b: usize) {
        if a < gpu::len(self) && b < gpu::len(self) {
            let swapped = gpu::unchecked(self, a);
            *get_unchecked_mut(self, a) = gpu::unchecked(self, b);
            *get_unchecked_mut(self, b) = swapped;
        }
    }

    #[inline]
    pub fn reverse(&mut self) {
        for front in 0..gpu::len(self) / 2 {
            swap(self, front, gpu::len(self) - 1 - front);
        }
    }

    #[inline]
    pub fn rotate_left(&mut self, count: usize) {
        reverse(&mut self[..count]);
        reverse(&mut self[count..]);
        reverse(self);
    }

    pub fn rotate_right(&mut self, count: usize) {
        rotate_left(self, gpu::len(self) - count)
    }

    #[inline]
    pub fn swap_with_slice(&mut self, other: &mut [Lane]) {
        for index in 0..gpu::min(gpu::len(self), gpu::len(other)) {
            functions::exchange(get_unchecked_mut(self, index), get_unchecked_mut(other, index));
        }
    }

    /// Starts at the end that is overwritten last.
    #[inline]
    pub fn copy_within(&mut self, source: _, target: usize) {
        let count = gpu::len(&self[source]);
        let start = gpu::start(source);
        for step in 0..count {
            let offset = if target < start { step } else { count - 1 - step };
            self[target + offset] = self[start + offset];
        }
    }

    #[inline]
    pub fn fill_with(&mut self, value: _) {
        for element in self {
            *element = value();
        }
    }

    /// The last element gets the original.
    #[given(CloneOfElement<Self>)]
    #[inline]
    pub fn fill(&mut self, value: _, clone: Given) {
        for (index, element) in gpu::enumerate(self) {
            *element = if gpu::is_struct(value) && index + 1 == gpu::len(self) { value } else { clone(&value) };
        }
    }

    #[given(CloneOfElement<Self>)]
    #[inline]
    pub fn clone_from_slice(&mut self, source: &[Lane], clone: Given) {
        for (element, cloned) in gpu::zip(self, source) {
            *element = clone(cloned);
        }
    }

    #[inline]
    pub fn copy_from_slice(&mut self, source: &[Lane]) {
        for (element, copied) in gpu::zip(self, source) {
            *element = *copied;
        }
    }
}

#[library(impl<T, const N: usize> [T; N])]
pub mod array {
    use crate::library::gpu;

    pub fn map(self, function: _) -> Output {
        gpu::generate(self, |index| function(self[index]))
    }

    pub fn each_ref(&self) -> Output {
        *self
    }

    pub fn each_mut(&mut self) -> _ {
        gpu::generate(self, |index| &mut self[index])
    }

    pub fn as_slice(&self) -> _ {
        &self[..]
    }

    pub fn as_mut_slice(&mut self) -> _ {
        &mut self[..]
    }
}
