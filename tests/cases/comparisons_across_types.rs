//! `contains` and `next_if_eq` take a value of another type than the items, and compare through its impls.

use core::cmp::Ordering;

/// Twice its number.
struct Doubled(u32);

impl PartialEq<u32> for Doubled {
    fn eq(&self, other: &u32) -> bool {
        self.0 * 2 == *other
    }
}

impl PartialEq<Doubled> for u32 {
    fn eq(&self, other: &Doubled) -> bool {
        other == self
    }
}

impl PartialOrd<u32> for Doubled {
    fn partial_cmp(&self, other: &u32) -> Option<Ordering> {
        (self.0 * 2).partial_cmp(other)
    }
}

impl PartialOrd<Doubled> for u32 {
    fn partial_cmp(&self, other: &Doubled) -> Option<Ordering> {
        self.partial_cmp(&(other.0 * 2))
    }
}

pub fn run(x: In) -> Out {
    let value = Doubled(x.u.x % 5);
    let tests = [
        (2_u32..6).contains(&value),
        (2_u32..=6).contains(&value),
        (3_u32..).contains(&value),
        (..4_u32).contains(&value),
        (..=4_u32).contains(&value),
    ];
    let bits = tests.into_iter().fold(0, |bits, holds| bits * 2 + u32::from(holds));
    let mut numbers = (2_u32..5).peekable();
    let first = numbers.next_if_eq(&value).unwrap_or(9);
    Out { f: Vec4::ZERO, u: uvec4(bits, first, numbers.next_if_eq::<u32>(&3).unwrap_or(9), 0) }
}
