//! Sorting slices, and searching sorted ones.

use shades_macros::library;

#[library(impl<T> [T])]
pub mod sorted_slice {
    use crate::library::iterator::any_iterator;
    use crate::library::{gpu, slice::any_slice::get_unchecked_mut};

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

    #[given(AtMostOfItem<Self>)]
    pub fn is_sorted(&self, at_most: Given) -> bool {
        is_sorted_by(self, at_most)
    }

    pub fn is_sorted_by(&self, in_order: _) -> bool {
        any_iterator::all(1..gpu::len(self), |next| {
            in_order(&gpu::unchecked(self, next - 1), &gpu::unchecked(self, next))
        })
    }

    #[inline]
    pub fn partition_point(&self, is_before: _) -> usize {
        let (mut low, mut high) = (0_u32, gpu::len(self));
        while low < high {
            let middle = low + (high - low) / 2;
            if is_before(&gpu::unchecked(self, middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// Of several matches, the last.
    #[inline]
    fn search(elements: &_, is_greater: _, is_less: _) -> Output {
        let end = partition_point(elements, |element| !is_greater(element));
        if end > 0 && !is_less(&elements[end - 1]) { gpu::success(end - 1) } else { gpu::failure(end) }
    }

    #[given(LessOfItem<Self>)]
    pub fn binary_search(&self, wanted: &_, less: Given) -> Output {
        binary_search_by_key(self, wanted, |element| element, less)
    }

    pub fn binary_search_by(&self, order: _) -> Output {
        search(self, |element| order(element).tag > 0, |element| order(element).tag < 0)
    }

    #[given(LessOf<A1>)]
    pub fn binary_search_by_key(&self, wanted: &_, key: _, less: Given) -> Output {
        search(self, |element| less(wanted, key(element)), |element| less(key(element), wanted))
    }
}
