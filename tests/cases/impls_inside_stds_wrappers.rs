//! Hand-written impls are not passed over where one of std's types holds the value.

use core::cmp::Reverse;
use core::iter;
use core::num::Wrapping;

struct Parity(u32);

impl PartialEq for Parity {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 2 == other.0 % 2
    }
}

impl PartialEq<Parity> for u32 {
    fn eq(&self, other: &Parity) -> bool {
        self % 2 == other.0 % 2
    }
}

impl Clone for Parity {
    fn clone(&self) -> Self {
        Self(self.0 + 2)
    }
}

pub fn run(x: In) -> Out {
    let (a, b) = (x.u.x % 100, x.u.y % 100);
    let tests = [Wrapping(Parity(a)) == Wrapping(Parity(b)), Wrapping(Reverse(a)) < Wrapping(Reverse(b)), [a] == [Parity(b)]];
    let mut repeats = iter::repeat_n(Parity(a), 1 + x.u.z as usize % 3);
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            tests.into_iter().fold(0, |bits, bit| bits * 2 + bit as u32),
            (Parity(a)..Parity(b)).clone().end.0 + (Parity(a)..=Parity(b)).clone().start().0 * 1000,
            Wrapping(Parity(a)).clone().0.0,
            repeats.next_back().map_or(0, |last| last.0) + repeats.last().map_or(0, |first| first.0) * 1000,
        ),
    }
}
