//! One generic adaptor over different iterators at once, and library methods that go through hand-written impls.

use core::cmp::Ordering;
use core::ops::Mul;

struct Products<I: Iterator> {
    inner: I,
}

impl<I: Iterator<Item: Mul<Output = I::Item>>> Iterator for Products<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        Some(self.inner.next()? * self.inner.next()?)
    }
}

struct Generation(u32);

impl Clone for Generation {
    fn clone(&self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(PartialEq)]
struct Magnitude(f32);

impl PartialOrd for Magnitude {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.abs().partial_cmp(&other.0.abs())
    }
}

fn cleared<T: Copy + Default>(mut items: [T; 2]) -> [T; 2] {
    items[1..].fill(T::default());
    items
}

pub fn run(x: In) -> Out {
    let both = [x.a, x.b];
    let vectors = Products { inner: (0..2).map(|index| both[index]) };
    let turns = Products { inner: (0..2).map(|index| Quat::from_vec4(both[index])) };
    let mut row = [Generation(0), Generation(0), Generation(0)];
    row[..x.u.x as usize % 4].fill(Generation(5));
    let (range, value) = (Magnitude(x.a.x)..Magnitude(x.a.y), Magnitude(x.a.z));
    Out {
        f: vectors.zip(turns).map(|(vector, turn)| vector + Vec4::from(turn)).sum(),
        u: uvec4(
            row[0].0 * 100 + row[1].0 * 10 + row[2].0,
            range.contains(&value) as u32 * 2 + range.is_empty() as u32,
            (..=Magnitude(x.b.x)).contains(&value) as u32 * 2 + (Magnitude(x.b.y)..).contains(&value) as u32,
            cleared([x.u.z, x.u.w]).iter().sum(),
        ),
    }
}
