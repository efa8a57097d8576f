//! std's and glam's impls of `Sum`, `Product` and `FromIterator`.

use shades_macros::library;

#[library]
pub mod totals {
    use crate::library::iterator::any_iterator::fold;
    use crate::library::{
        gpu,
        numeric::{affines, quats},
    };

    #[inline]
    fn sum(items: _) -> Output {
        // Rust starts a sum of floats from -0.0, which shows only if it adds nothing else.
        let zero = gpu::zero();
        let mut sum = if gpu::lanes(zero) == 1 { -zero } else { zero };
        for item in items {
            sum += item;
        }
        sum
    }

    #[inline]
    fn product(items: _) -> Output {
        let mut product = gpu::like(gpu::zero(), 1);
        for item in items {
            product *= item;
        }
        product
    }

    fn of_quaternions(items: _, identity: Given) -> _ {
        fold(items, identity(), |total, item| quats::product(total, *item))
    }

    fn of_transforms(items: _, identity: Given) -> _ {
        fold(
            items,
            identity(),
            |total, item| if gpu::is_struct(total) { affines::product(total, *item) } else { total * item },
        )
    }

    #[inline]
    fn of_options(items: _, total: Given) -> _ {
        let mut has_failed = false;
        let failed = &mut has_failed;
        let value = total(successes(items, move |_| *failed = true));
        gpu::maybe(!has_failed, value)
    }

    #[inline]
    fn of_results(items: _, total: Given) -> Output {
        let mut outcome = gpu::zero();
        let failure = &mut outcome;
        let value = total(successes(items, move |item| {
            if let Err(error) = item {
                *failure = gpu::failure(error);
            }
        }));
        if gpu::succeeds(outcome) { gpu::success(value) } else { outcome }
    }

    /// Gives `None` for each failure. As in Rust, it goes on if it is asked again.
    fn successes(items: _, on_failure: _) -> _ {
        gpu::generator(items, move |items| {
            let next = gpu::next(items);
            if next.tag != 0 && !gpu::succeeds(next.0) {
                on_failure(next.0);
            }
            gpu::maybe(next.tag != 0 && gpu::succeeds(next.0), next.0.0)
        })
    }

    pub fn extended(collection: &mut _, items: _, extend: Given, name: Given) {
        extend(collection, gpu::iter(items, name))
    }

    pub fn collected(items: _, from_iter: Given, name: Given) -> _ {
        from_iter(gpu::iter(items, name))
    }

    fn of_units(items: _) {
        for _ in items {}
    }

    #[inline]
    fn of_pairs(items: _, empty: Given, extend_first: Given, extend_second: Given) -> _ {
        let mut both = empty();
        for (first, second) in items {
            extend_first(&mut both.0, gpu::maybe(true, first));
            extend_second(&mut both.1, gpu::maybe(true, second));
        }
        both
    }
}
