//! Which of a field's methods a derive calls, where those disagree.

use core::cmp::Ordering;

#[derive(Copy, PartialEq)]
struct Odd(u32);

#[expect(clippy::non_canonical_clone_impl)]
impl Clone for Odd {
    fn clone(&self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl PartialOrd for Odd {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }

    fn lt(&self, other: &Self) -> bool {
        self.0 > other.0
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Counted<const N: usize>(Odd);

#[derive(Clone, Copy)]
struct Generic<T>(T);

fn cloned<T: Clone>(value: &T) -> T {
    value.clone()
}

pub fn run(x: In) -> Out {
    let (a, b) = (Odd(x.u.x), Odd(x.u.y));
    let orders = [a < b, Counted::<1>(a) < Counted(b), (0, a) < (0, b), (a, 0) < (b, 0), [a] < [b], Some(a) < Some(b)];
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            cloned(&Counted::<1>(a)).0.0,
            cloned(&Generic(a)).0.0,
            orders.iter().fold(0, |bits, &holds| bits * 2 + holds as u32),
            0,
        ),
    }
}
