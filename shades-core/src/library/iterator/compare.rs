//! Compares two iterators item by item.

use shades_macros::library;

#[library]
pub mod lexicographic {
    use crate::library::gpu;
    use core::cmp::Ordering;

    /// The first pair that is not equal decides, and if there is none the iterator that ends first is less.
    #[inline]
    fn order(own: _, other: _, of_items: _) -> _ {
        let mut other = other;
        let mut result = gpu::maybe(true, Ordering::Equal);
        for item in own {
            let next = gpu::next(&mut other);
            result = if next.tag == 0 { gpu::maybe(true, Ordering::Greater) } else { of_items(&item, &next.0) };
            if !is_tie(result) {
                break;
            }
        }
        if is_tie(result) && gpu::next(&mut other).tag != 0 { gpu::maybe(true, Ordering::Less) } else { result }
    }

    fn equal(own: _, other: _, of_items: _) -> bool {
        is_tie(order(own, other, |a, b| gpu::maybe(of_items(a, b), Ordering::Equal)))
    }

    fn is_tie(result: _) -> bool {
        result.tag != 0 && result.0.tag == 0
    }
}
