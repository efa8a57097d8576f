//! Sorting slices, and searching sorted ones.

use shades_macros::library;

#[library(impl<T> [T])]
pub mod sorted_slice {
    use crate::library::gpu;
    use crate::library::iterator::any_iterator;
    use crate::library::slice::any_slice::{get_unchecked_mut, swap};

    /// An insertion sort: it is stable, needs no memory, and suits the few elements that one invocation has.
    #[inline]
    fn sort_with(elements: &mut _, less: _) {
        for next in 1..gpu::len(elements) {
            let moved = gpu::unchecked(elements, next);
            let mut place = next;
            while place > 0 {
                let before = gpu::unchecked(elements, place - 1);
                if !less(&moved, &before) {
                    break;
                }
                *get_unchecked_mut(elements, place) = before;
                place -= 1;
            }
            *get_unchecked_mut(elements, place) = moved;
        }
    }

    #[given(LessOfItem<Self>)]
    pub fn sort(&mut self, less: Given) {
        sort_with(self, less)
    }

    pub fn sort_by(&mut self, order: _) {
        sort_with(self, |a, b| order(a, b).tag < 0)
    }

    #[given(LessOfKey<Self, A1>)]
    pub fn sort_by_key(&mut self, key: _, less: Given) {
        sort_with(self, |a, b| less(key(a), key(b)))
    }

    #[given(LessOfItem<Self>)]
    pub fn sort_unstable(&mut self, less: Given) {
        sort(self, less)
    }

    pub fn sort_unstable_by(&mut self, order: _) {
        sort_by(self, order)
    }

    #[given(LessOfKey<Self, A1>)]
    pub fn sort_unstable_by_key(&mut self, key: _, less: Given) {
        sort_by_key(self, key, less)
    }

    /// Leaves the other elements where std does for up to 16: an end takes one swap, and the rest a sort.
    #[inline]
    fn select_with(elements: &mut _, position: usize, less: _) -> _ {
        let is_last = position + 1 == gpu::len(elements);
        if is_last || position == 0 {
            let mut best = 0_u32;
            for next in 1..gpu::len(elements) {
                let (held, other) = (gpu::unchecked(elements, best), gpu::unchecked(elements, next));
                if if is_last { less(&held, &other) } else { less(&other, &held) } {
                    best = next;
                }
            }
            swap(elements, best, position);
        } else {
            sort_with(elements, less);
        }
        (&mut elements[..position], &mut elements[position], &mut elements[position + 1..])
    }

    #[given(LessOfItem<Self>)]
    pub fn select_nth_unstable(&mut self, position: usize, less: Given) -> _ {
        select_with(self, position, less)
    }

    pub fn select_nth_unstable_by(&mut self, position: usize, order: _) -> _ {
        select_with(self, position, |a, b| order(a, b).tag < 0)
    }

    #[given(LessOfKey<Self, A2>)]
    pub fn select_nth_unstable_by_key(&mut self, position: usize, key: _, less: Given) -> _ {
        select_with(self, position, |a, b| less(key(a), key(b)))
    }

    #[given(AtMostOfItem<Self>)]
    pub fn is_sorted(&self, at_most: Given) -> bool {
        is_sorted_by(self, at_most)
    }

    #[given(AtMostOfMapped<&'static Self, A1>)]
    pub fn is_sorted_by_key(&self, key: _, at_most: Given) -> bool {
        any_iterator::is_sorted_by_key(gpu::iter(self), key, at_most)
    }

    pub fn is_sorted_by(&self, in_order: _) -> bool {
        any_iterator::all(1..gpu::len(self), |next| {
            in_order(&gpu::unchecked(self, next - 1), &gpu::unchecked(self, next))
        })
    }

    /// Halves as std does, so that closures see the same elements. Leaves the last that is not after, or else the first.
    #[inline]
    fn narrow(elements: &_, is_after: _) -> usize {
        let (mut low, mut count) = (0_u32, gpu::len(elements));
        while count > 1 {
            let half = count / 2;
            if !is_after(&gpu::unchecked(elements, low + half)) {
                low += half;
            }
            count -= half;
        }
        low
    }

    #[inline]
    pub fn partition_point(&self, is_before: _) -> usize {
        let low = narrow(self, |element| !is_before(element));
        low + (gpu::len(self) > 0 && is_before(&gpu::unchecked(self, low))) as u32
    }

    #[given(TotalOrderOfItem<Self>)]
    pub fn binary_search(&self, wanted: &_, order: Given) -> Output {
        binary_search_by(self, |element| order(element, wanted))
    }

    /// Of several matches, the last.
    #[inline]
    pub fn binary_search_by(&self, order: _) -> Output {
        let low = narrow(self, |element| order(element).tag > 0);
        let sign = if gpu::len(self) > 0 { order(&gpu::unchecked(self, low)).tag } else { 1_i32 };
        if sign == 0 { gpu::success(low) } else { gpu::failure(low + (sign < 0) as u32) }
    }

    #[given(TotalOrderOf<A1>)]
    pub fn binary_search_by_key(&self, wanted: &_, key: _, order: Given) -> Output {
        binary_search_by(self, |element| order(&key(element), wanted))
    }
}
