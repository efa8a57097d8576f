//! `Peekable`.

use shades_macros::library;

/// Its state is the inner iterator, whether the next item has been taken from that, and that item.
#[library(impl<I: Iterator> Peekable<I>)]
pub mod lookahead {
    use crate::library::{gpu, hints, option::any_option};
    use core::iter::Peekable;

    pub fn peek(&mut self) -> Output {
        gpu::or_none(gpu::with_state(self, |state| any_option::as_ref(&filled(state).2)))
    }

    pub fn peek_mut(&mut self) -> Output {
        gpu::or_none(gpu::with_state(self, |state| any_option::as_mut(&mut filled(state).2)))
    }

    pub fn next_if(&mut self, test: _) -> Output {
        gpu::or_none(gpu::with_state(self, |state| {
            filled(state);
            state.1 = !any_option::is_some_and(any_option::as_ref(&state.2), test);
            gpu::maybe(!state.1, state.2.0)
        }))
    }

    #[given(ItemEquals<Self, A1>)]
    pub fn next_if_eq(&mut self, wanted: &_, equal: Given) -> Output {
        next_if(self, |item| equal(item, wanted))
    }

    /// Each use reads the item only after this, and so knows its type.
    #[inline]
    fn filled(state: &mut _) -> _ {
        if !state.1 {
            state.2 = gpu::next(&mut state.0);
            state.1 = true;
        }
        state
    }

    #[inline]
    fn advance(state: &mut _) -> _ {
        filled(state).1 = false;
        state.2
    }

    #[inline]
    fn advance_back(state: &mut _) -> _ {
        let mut last = gpu::next(gpu::rev(&mut state.0));
        gpu::prepare(&mut state.2, last);
        if state.1 && last.tag == 0 {
            last = state.2;
            state.2.tag = 0;
        }
        last
    }

    fn length(state: &mut _) -> _ {
        gpu::len(&state.0) + (state.1 && any_option::is_some(&state.2)) as u32
    }

    fn hint(state: &mut _) -> _ {
        if state.1 && !any_option::is_some(&state.2) {
            hints::exact(0)
        } else {
            hints::chain(gpu::size_hint(&state.0), hints::exact(state.1 as u32))
        }
    }
}
