//! The receivers and arguments of std's and glam's methods go through `Deref`.

use core::mem::{replace, swap, take};
use core::ops::{Add, AddAssign, Deref, DerefMut, Index, Not, Range};
use shades_tests::Trace;

/// The target is not the first field, so that nothing is right by accident.
struct Tagged<T>(f32, T);

impl<T> Deref for Tagged<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.1
    }
}

impl<T> DerefMut for Tagged<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.1
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair(u32, u32);

/// An iterator without a `len` of its own.
struct Tail([u32; 3], usize);

impl Deref for Tail {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0
    }
}

impl Iterator for Tail {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.1 += 1;
        self.0.get(self.1).copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, None)
    }
}

/// Iterates otherwise than its target does.
struct Span(Range<u32>);

impl Deref for Span {
    type Target = Range<u32>;

    fn deref(&self) -> &Range<u32> {
        &self.0
    }
}

impl IntoIterator for &Span {
    type Item = u32;
    type IntoIter = Range<u32>;

    fn into_iter(self) -> Range<u32> {
        10..20
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (mut number, pair) = (Tagged(1.0, x.u.x % 8), Tagged(2.0, Pair(x.u.y % 3, 1)));
    number.add_assign(2);
    a.all([number.add(1), number.not(), number.clone(), number.lt(&4) as u32, number.eq(&3) as u32]);
    a.all([pair.clone().0, pair.max(Pair(1, 0)).1, pair.cmp(&Pair(1, 1)) as u32, Pair(1, 1).cmp(&pair) as u32]);

    let (odd, mut start) = ([1, 3, 5], Tagged(3.0, [1, x.u.z % 4]));
    b.all([odd.contains(&number) as u32, odd.binary_search(&number).unwrap_or(7) as u32]);
    b.all([odd.starts_with(&*start) as u32, [pair.1].contains(&pair) as u32]);
    let (mut tail, mut copy) = (Tail([x.u.x, x.u.y, x.u.z], 0), [0; 3]);
    copy.copy_from_slice(&tail);
    b.all([copy[2], copy.ends_with(&tail) as u32, UVec3::from_slice(&tail).y]);

    c.all([tail.len() as u32, tail.next().unwrap_or(0)]);
    c.all(start.into_iter());
    let (span, mut range) = (Span(1..x.u.w % 6), Tagged(4.0, 2..x.u.x % 6));
    c.all([span.len() as u32, range.next().unwrap_or(9), range.len() as u32]);
    c.all(span.into_iter());

    let mut other = [x.u.w, 6];
    swap(&mut other, &mut start);
    let old: [u32; 2] = replace(&mut start, [8, 9]);
    let taken: u32 = take(&mut number);
    d.all([other[1], old[0], start[1], taken, *number]);

    let vector = Tagged(5.0, x.a.xyz());
    let lanes: &[f32; 3] = vector.as_ref();
    Out { f: vec4(lanes[0], *vector.index(1), vector.clone().z, 0.0), u: uvec4(a.0, b.0, c.0, d.0) }
}
