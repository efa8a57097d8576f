//! Generic code reaches a user's `Default`, `Clone`, `PartialEq` and `PartialOrd` through std's functions.

use shades_tests::Trace;

#[derive(Clone, Copy, PartialOrd)]
struct Parity(u32);

impl Default for Parity {
    fn default() -> Self {
        Self(7)
    }
}

impl PartialEq for Parity {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 2 == other.0 % 2
    }
}

fn first_or_default<T: Clone + Default>(values: &[T]) -> T {
    values.first().cloned().unwrap_or_default()
}

fn take_if_listed<T: Default + PartialEq>(value: &mut T, listed: &[T]) -> Option<T> {
    listed.contains(value).then(|| core::mem::take(value))
}

fn largest<T: Copy + Ord>(values: &[T]) -> Option<T> {
    values.iter().copied().max()
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (values, len) = ([Parity(x.u.x), Parity(x.u.y)], x.u.z as usize % 3);
    a.note(first_or_default(&values[..len]).0);
    let mut own = Parity(x.u.w);
    b.maybe(take_if_listed(&mut own, &values[..len]).map(|taken| taken.0));
    b.note(own.0);
    c.maybe(largest(&x.u.to_array()[len..]));
    d.test(values[..len] == [own, own][..len]);
    d.test(x.u.to_array()[..len] < x.u.wzyx().to_array()[..2]);
    Out { f: first_or_default(&[x.a, x.b][len..]), u: uvec4(a.0, b.0, c.0, d.0) }
}
