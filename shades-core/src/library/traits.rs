//! The methods of std's operator and comparison traits, for impls that have no graph of their own.

use shades_macros::library;

#[library]
pub mod by_name {
    use crate::library::{gpu, option::any_option};
    use core::cmp::Ordering;

    fn add(a: _, b: _) -> _ {
        a + b
    }

    fn sub(a: _, b: _) -> _ {
        a - b
    }

    fn mul(a: _, b: _) -> _ {
        a * b
    }

    fn div(a: _, b: _) -> _ {
        a / b
    }

    fn rem(a: _, b: _) -> _ {
        a % b
    }

    fn bitand(a: _, b: _) -> _ {
        a & b
    }

    fn bitor(a: _, b: _) -> _ {
        a | b
    }

    fn bitxor(a: _, b: _) -> _ {
        a ^ b
    }

    fn shl(a: _, b: _) -> _ {
        a << b
    }

    fn shr(a: _, b: _) -> _ {
        a >> b
    }

    fn neg(a: _) -> _ {
        -a
    }

    fn not(a: _) -> _ {
        !a
    }

    #[inline]
    fn assign(place: &mut _, value: _, operator: Given) {
        *place = operator(*place, value);
    }

    #[inline]
    fn clone_from(place: &mut _, source: &_, clone: Given) {
        *place = clone(source);
    }

    #[inline(always)]
    fn duplicate(value: _, name: Given) -> _ {
        gpu::duplicate(value, name)
    }

    fn index(base: &_, index: _) -> _ {
        &base[index]
    }

    fn index_mut(base: &mut _, index: _) -> _ {
        &mut base[index]
    }

    fn deref(reference: &_) -> _ {
        reference
    }

    fn deref_mut(reference: &mut _) -> _ {
        reference
    }

    /// A vector as an array.
    #[inline]
    fn lanes_mut(vector: &mut _) -> _ {
        let [lanes @ ..] = vector;
        lanes
    }

    /// A matrix as an array, column after column.
    #[inline]
    fn entries_mut(matrix: &mut _) -> _ {
        let size = gpu::lanes(matrix);
        &mut gpu::subarray(move |index| &mut matrix[index / size][index % size], 0_u32, size * size)
    }

    fn some(value: _) -> _ {
        gpu::maybe(true, value)
    }

    fn some_borrowed(option: &_) -> _ {
        any_option::as_ref(option)
    }

    fn some_lent(option: &mut _) -> _ {
        any_option::as_mut(option)
    }

    /// `try_from` through `From`.
    fn succeeding(value: _, from: Given) -> Output {
        gpu::success(from(value))
    }

    /// Between integers and their vectors, which all have 32 bits.
    #[inline]
    fn try_from(value: _) -> Output {
        let mut result = gpu::zero();
        result.tag = (gpu::is_signed(value) != gpu::is_signed(result.0) && gpu::any((value as i32) < 0)) as u32;
        result.0 = gpu::convert(value, result.0);
        result
    }

    /// From an integer.
    #[inline]
    fn try_into_bool(value: _) -> Output {
        let mut result = gpu::zero();
        result.tag = (value as u32 > 1) as u32;
        result.0 = value as u32 == 1;
        result
    }

    /// Of equals, the first.
    fn min(a: _, b: _, less: Given) -> _ {
        if less(&b, &a) { b } else { a }
    }

    /// Of equals, the second.
    fn max(a: _, b: _, less: Given) -> _ {
        if less(&b, &a) { a } else { b }
    }

    fn clamp(value: _, low: _, high: _, less: Given) -> _ {
        if less(&value, &low) { low } else { min(value, high, less) }
    }

    fn cmp(a: &_, b: &_, less: Given) -> _ {
        if less(a, b) {
            Ordering::Less
        } else if less(b, a) {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }

    #[inline]
    fn partial_cmp(a: &_, b: &_, at_most: Given) -> _ {
        let (rises, falls) = (at_most(a, b), at_most(b, a));
        gpu::maybe(rises || falls, cmp(falls, rises, |a, b| a < b))
    }
}

/// The operators of `Wrapping`, by those of its integer.
#[library]
pub mod wrapping {
    use crate::library::gpu;

    fn binary(a: _, b: _, operator: Given) -> Output {
        Output(operator(a.0, if gpu::is_struct(b) { b.0 } else { b }))
    }

    fn unary(a: _, operator: Given) -> Output {
        Output(operator(a.0))
    }

    fn total(items: _, of_integers: Given) -> Output {
        Output(of_integers(gpu::map(items, |item| item.0)))
    }
}
