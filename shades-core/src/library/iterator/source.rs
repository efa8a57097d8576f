//! The functions of `core::iter`.

use shades_macros::library;

#[library]
pub mod sources {
    use crate::library::{gpu, hints, option::any_option};

    #[stands_for(core::iter::empty::<()>)]
    pub fn empty() -> _ {
        gpu::iter(gpu::nothing())
    }

    #[stands_for(core::iter::once::<()>)]
    pub fn once(item: Argument) -> _ {
        gpu::iter(gpu::maybe(true, item))
    }

    #[stands_for(core::iter::once_with::<(), fn()>)]
    pub fn once_with(make: _) -> _ {
        gpu::map(0_u32..1, |_| make())
    }

    #[stands_for(core::iter::repeat::<()>)]
    #[given(CloneOf<A0>)]
    pub fn iter_repeat(item: Argument, clone: Given) -> _ {
        repeat_with(move || clone(&item))
    }

    /// The item that is taken last, from either end, is the original.
    #[stands_for(core::iter::repeat_n::<()>)]
    #[given(CloneOf<A0>)]
    pub fn iter_repeat_n(item: Argument, count: usize, clone: Given) -> _ {
        if gpu::is_struct(item) { clones_then(item, count, clone) } else { gpu::map(0..count, |_| item) }
    }

    #[inline]
    fn clones_then(original: _, count: usize, clone: Given) -> _ {
        let mut left = count;
        gpu::map(0..count, move |_| {
            left -= 1;
            if left == 0 { original } else { clone(&original) }
        })
    }

    #[stands_for(core::iter::repeat_with::<(), fn()>)]
    pub fn repeat_with(make: _) -> _ {
        gpu::map(gpu::cycle(0_u32..1), |_| make())
    }

    #[stands_for(core::iter::from_fn::<(), fn() -> Option<()>>)]
    pub fn iter_from_fn(next: _) -> _ {
        gpu::generator((), (|_| next(), gpu::nothing(), gpu::nothing(), hints::unknown))
    }

    #[stands_for(core::iter::successors::<(), fn(&()) -> Option<()>>)]
    pub fn successors(first: _, successor: _) -> _ {
        let advance = |next| {
            let item = *next;
            if any_option::is_some(&item) {
                *next = successor(&item.0);
            }
            item
        };
        gpu::generator(first, (advance, gpu::nothing(), gpu::nothing(), |next| hints::at_least_one(next.tag != 0)))
    }

    #[stands_for(core::iter::zip::<[(); 0], [(); 0]>)]
    #[given(NamesOf<A0, A1>)]
    pub fn zip(first: _, second: _, first_name: Given, second_name: Given) -> _ {
        gpu::zip(gpu::iter(first, first_name), gpu::iter(second, second_name))
    }
}
