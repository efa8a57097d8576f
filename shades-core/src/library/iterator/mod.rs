//! Iterators. The linker fuses the adaptors; the consumers are plain loops.

mod compare;
mod hint;
mod peekable;
mod range;
mod source;
mod total;

use shades_macros::library;
pub use {
    hint::hints,
    peekable::lookahead,
    range::{inclusive_range, range_from, range_to, ranges},
    source::sources,
    total::totals,
};

#[library(trait impl<I: Iterator> I)]
pub mod any_iterator {
    use super::{compare::lexicographic, lookahead};
    use crate::library::{gpu, option::any_option::is_some_and};

    pub fn rev(self) -> _ {
        gpu::rev(self)
    }

    pub fn enumerate(self) -> _ {
        gpu::enumerate(self)
    }

    pub fn copied(self) -> _ {
        gpu::copied(self)
    }

    #[given(CloneOfItem<R>)]
    pub fn cloned(self, clone: Given) -> _ {
        gpu::map(self, clone)
    }

    #[given(NameOf<A1>)]
    pub fn zip(self, other: _, name: Given) -> _ {
        gpu::zip(self, gpu::iter(other, name))
    }

    #[given(NameOf<A1>)]
    pub fn chain(self, other: _, name: Given) -> _ {
        gpu::chain(self, gpu::iter(other, name))
    }

    pub fn skip(self, count: usize) -> _ {
        gpu::skip(self, count)
    }

    pub fn take(self, count: usize) -> _ {
        gpu::take(self, count)
    }

    pub fn step_by(self, step: usize) -> _ {
        gpu::step_by(self, step)
    }

    pub fn map(self, function: _) -> _ {
        gpu::map(self, function)
    }

    pub fn filter(self, test: _) -> _ {
        gpu::filter(self, test)
    }

    pub fn filter_map(self, function: _) -> _ {
        gpu::filter_map(self, function)
    }

    #[given(NameOfMapped<Self, A1>)]
    pub fn flat_map(self, function: _, name: Given) -> _ {
        gpu::flat_map(self, move |item| gpu::iter(function(item), name))
    }

    #[given(NameOfItem<Self>)]
    pub fn flatten(self, name: Given) -> _ {
        gpu::flat_map(self, move |items| gpu::iter(items, name))
    }

    pub fn take_while(self, test: _) -> _ {
        gpu::take_while(self, test)
    }

    pub fn map_while(self, function: _) -> _ {
        gpu::map_while(self, function)
    }

    pub fn inspect(self, function: _) -> _ {
        gpu::map(self, move |item| {
            function(&item);
            item
        })
    }

    pub fn skip_while(self, test: _) -> _ {
        gpu::skip_while(self, test)
    }

    #[inline]
    pub fn scan(self, first: _, function: _) -> _ {
        let mut state = first;
        map_while(self, |item| function(&mut state, item))
    }

    pub fn cycle(self) -> _ {
        if gpu::is_indexed(self) { gpu::cycle(self) } else { restarting(self, gpu::duplicate(self)) }
    }

    /// An empty `original` gives `None` each time, as in Rust.
    fn restarting(current: _, original: _) -> _ {
        gpu::generator((current, original), |state| {
            let mut next = gpu::next(&mut state.0);
            if next.tag == 0 {
                state.0 = gpu::duplicate(&state.1);
                next = gpu::next(&mut state.0);
            }
            next
        })
    }

    pub fn peekable(self) -> _ {
        gpu::generator(
            (self, false, gpu::nothing()),
            (lookahead::advance, lookahead::advance_back, lookahead::length, lookahead::hint),
        )
    }

    pub fn by_ref(&mut self) -> _ {
        &mut *self
    }

    pub fn size_hint(&self) -> _ {
        gpu::size_hint(self)
    }

    pub fn next(&mut self) -> Output {
        gpu::next(self)
    }

    pub fn next_back(&mut self) -> Output {
        gpu::next(gpu::rev(self))
    }

    pub fn nth_back(&mut self, position: usize) -> Output {
        nth(gpu::rev(self), position)
    }

    pub fn rfind(&mut self, test: _) -> Output {
        find(gpu::rev(self), test)
    }

    pub fn rfold(self, first: Output, combine: _) -> Output {
        fold(gpu::rev(self), first, combine)
    }

    pub fn fuse(self) -> _ {
        gpu::fuse(self)
    }

    pub fn nth(&mut self, position: usize) -> Output {
        gpu::next(gpu::skip(self, position))
    }

    pub fn find(&mut self, test: _) -> Output {
        gpu::next(gpu::filter(self, test))
    }

    pub fn find_map(&mut self, function: _) -> Output {
        gpu::next(gpu::filter_map(self, function))
    }

    #[inline]
    pub fn position(&mut self, test: _) -> Output {
        let mut found = gpu::zero();
        for (index, item) in gpu::enumerate(self) {
            if test(item) {
                found = gpu::maybe(true, index);
                break;
            }
        }
        found
    }

    #[inline]
    pub fn rposition(&mut self, test: _) -> Output {
        let last = gpu::len(self) - 1;
        let from_end = position(gpu::rev(self), test);
        gpu::maybe(from_end.tag != 0, last - from_end.0)
    }

    #[inline]
    pub fn any(&mut self, test: _) -> bool {
        let mut found = false;
        for item in self {
            if test(item) {
                found = true;
                break;
            }
        }
        found
    }

    pub fn all(&mut self, test: _) -> bool {
        !any(self, |item| !test(item))
    }

    pub fn for_each(self, function: _) {
        for item in self {
            function(item);
        }
    }

    #[inline]
    pub fn fold(self, first: Output, combine: _) -> Output {
        let mut total = first;
        for item in self {
            total = combine(total, item);
        }
        total
    }

    #[inline]
    pub fn try_fold(&mut self, first: _, combine: _) -> Output {
        let mut total = gpu::success(first);
        for item in self {
            total = combine(total.0, item);
            if !gpu::succeeds(total) {
                break;
            }
        }
        total
    }

    pub fn try_rfold(&mut self, first: _, combine: _) -> Output {
        try_fold(gpu::rev(self), first, combine)
    }

    pub fn try_for_each(&mut self, function: _) -> Output {
        try_fold(self, (), |_, item| function(item))
    }

    #[given(AtMostOfItem<Self>)]
    pub fn is_sorted(self, at_most: Given) -> bool {
        is_sorted_by(self, at_most)
    }

    #[given(AtMostOfMapped<Self, A1>)]
    pub fn is_sorted_by_key(self, key: _, at_most: Given) -> bool {
        is_sorted_by(gpu::map(self, key), at_most)
    }

    #[inline]
    pub fn is_sorted_by(self, in_order: _) -> bool {
        let mut previous = gpu::nothing();
        let mut is_first = true;
        all(self, |item| {
            gpu::prepare(&mut previous, item);
            let holds = is_first || in_order(&previous, &item);
            previous = item;
            is_first = false;
            holds
        })
    }

    pub fn count(self) -> usize {
        fold(self, 0_u32, |count, _| count + 1)
    }

    #[given(SumOf<Self, R>)]
    pub fn sum<R>(self, total: Given) -> _ {
        total(self)
    }

    #[given(ProductOf<Self, R>)]
    pub fn product<R>(self, total: Given) -> _ {
        total(self)
    }

    #[given(CollectionOf<Self, R>)]
    pub fn collect<R>(self, from_iter: Given) -> _ {
        from_iter(self)
    }

    #[given(CollectionOf<Self, R>)]
    pub fn unzip(self, from_iter: Given) -> _ {
        from_iter(self)
    }

    #[given(PartitionOf<Self, R>)]
    #[inline]
    pub fn partition(self, test: _, empty: Given, extend: Given) -> _ {
        let mut both = empty();
        for item in self {
            if test(&item) {
                extend(&mut both.0, gpu::maybe(true, item));
            } else {
                extend(&mut both.1, gpu::maybe(true, item));
            }
        }
        both
    }

    #[given(EqualityOfItems<Self, A1>)]
    pub fn eq(self, other: _, equal: Given, name: Given) -> bool {
        lexicographic::equal(self, gpu::iter(other, name), equal)
    }

    #[given(EqualityOfItems<Self, A1>)]
    pub fn ne(self, other: _, equal: Given, name: Given) -> bool {
        !eq(self, other, equal, name)
    }

    #[given(TotalOrderOfItems<Self, A1>)]
    pub fn cmp(self, other: _, order: Given, name: Given) -> _ {
        partial_cmp(self, other, |a, b| gpu::maybe(true, order(a, b)), name).0
    }

    #[given(OrderOfItems<Self, A1>)]
    pub fn partial_cmp(self, other: _, order: Given, name: Given) -> _ {
        lexicographic::order(self, gpu::iter(other, name), order)
    }

    #[given(OrderOfItems<Self, A1>)]
    pub fn lt(self, other: _, order: Given, name: Given) -> bool {
        is_some_and(partial_cmp(self, other, order, name), |order| order.tag < 0)
    }

    #[given(OrderOfItems<Self, A1>)]
    pub fn le(self, other: _, order: Given, name: Given) -> bool {
        is_some_and(partial_cmp(self, other, order, name), |order| order.tag <= 0)
    }

    #[given(OrderOfItems<Self, A1>)]
    pub fn gt(self, other: _, order: Given, name: Given) -> bool {
        is_some_and(partial_cmp(self, other, order, name), |order| order.tag > 0)
    }

    #[given(OrderOfItems<Self, A1>)]
    pub fn ge(self, other: _, order: Given, name: Given) -> bool {
        is_some_and(partial_cmp(self, other, order, name), |order| order.tag >= 0)
    }

    #[inline]
    pub fn reduce(self, combine: _) -> Output {
        let mut total = gpu::zero();
        for item in self {
            gpu::prepare(&mut total.0, item);
            total = gpu::maybe(true, if total.tag == 0 { item } else { combine(total.0, item) });
        }
        total
    }

    pub fn last(self) -> Output {
        reduce(self, |_, item| item)
    }

    #[given(BeforeOfItem<Self>)]
    pub fn min(self, less: Given) -> Output {
        reduce(self, |a, b| if less(b, a) { b } else { a })
    }

    #[given(BeforeOfItem<Self>)]
    pub fn max(self, less: Given) -> Output {
        reduce(self, |a, b| if less(b, a) { a } else { b })
    }

    /// Of equals, the first.
    pub fn min_by(self, order: _) -> Output {
        reduce(self, |a, b| if order(&a, &b).tag > 0 { b } else { a })
    }

    /// Of equals, the last.
    pub fn max_by(self, order: _) -> Output {
        reduce(self, |a, b| if order(&a, &b).tag > 0 { a } else { b })
    }

    #[given(BeforeOfKey<Self, A1>)]
    pub fn min_by_key(self, key: _, less: Given) -> Output {
        best_by_key(self, key, |best, other| less(other, best))
    }

    #[given(BeforeOfKey<Self, A1>)]
    pub fn max_by_key(self, key: _, less: Given) -> Output {
        best_by_key(self, key, |best, other| !less(other, best))
    }

    /// Computes each key once.
    #[inline]
    fn best_by_key(items: _, key: _, beats: _) -> Output {
        let mut best = gpu::zero();
        let mut best_key = gpu::nothing();
        for item in items {
            let own = key(&item);
            gpu::prepare(&mut best_key, own);
            if best.tag == 0 || beats(best_key, own) {
                best = gpu::maybe(true, item);
                best_key = own;
            }
        }
        best
    }
}

/// Apart from the rest, since any other iterator may get its `len` from a slice, through `Deref`.
#[library(trait impl<I: ExactSizeIterator> I)]
pub mod exact_iterator {
    use crate::library::gpu;

    pub fn len(&self) -> usize {
        gpu::len(self)
    }
}

#[library(trait impl<I: IntoIterator> I)]
pub mod into_iterator {
    use crate::library::gpu;

    #[given(NameOf<Self>)]
    pub fn into_iter(self, name: Given) -> _ {
        gpu::iter(self, name)
    }
}
