//! What std's adaptors make of the `size_hint` of their source. The linker calls these.

use shades_macros::library;

#[library]
pub mod hints {
    use crate::library::gpu;

    fn unknown(state: &mut _) -> _ {
        (0_u32, gpu::maybe(false, 0_u32))
    }

    fn exact(count: usize) -> _ {
        (count, gpu::maybe(true, count))
    }

    /// A whole range has one item too many to count.
    fn inclusive(count: usize, last: usize) -> _ {
        (count, gpu::maybe(count == 0 || !last != 0, count))
    }

    fn at_least_one(goes_on: bool) -> _ {
        (goes_on as u32, gpu::maybe(!goes_on, 0_u32))
    }

    fn one_up_to(most: usize) -> _ {
        (gpu::min(most, 1_u32), gpu::maybe(true, most))
    }

    fn filter(hint: _) -> _ {
        (0_u32, hint.1)
    }

    fn take_while(hint: _, goes_on: bool) -> _ {
        if goes_on { filter(hint) } else { exact(0) }
    }

    fn skip(hint: _, count: usize) -> _ {
        both(hint, |bound| bound - gpu::min(bound, count))
    }

    fn take(hint: _, count: usize) -> _ {
        zip(hint, exact(count))
    }

    fn step_by(hint: _, skipped: usize, gap: usize) -> _ {
        both(hint, |bound| if bound > skipped { (bound - skipped - 1) / (gap + 1) + 1 } else { 0_u32 })
    }

    #[inline]
    fn zip(a: _, b: _) -> _ {
        let is_first = a.1.tag != 0 && (b.1.tag == 0 || a.1.0 < b.1.0);
        (gpu::min(a.0, b.0), if is_first { a.1 } else { b.1 })
    }

    fn chain(a: _, b: _) -> _ {
        (a.0 + gpu::min(b.0, !a.0), gpu::maybe(a.1.tag != 0 && b.1.tag != 0 && b.1.0 <= !a.1.0, a.1.0 + b.1.0))
    }

    fn both(hint: _, change: _) -> _ {
        (change(hint.0), gpu::maybe(hint.1.tag != 0, change(hint.1.0)))
    }
}
