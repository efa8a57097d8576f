//! `Sum` and `Product` for numbers and glam's types.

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
}
