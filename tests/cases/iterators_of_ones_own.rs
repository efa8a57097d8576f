//! The user's impls of `Iterator`, its kin, and `IntoIterator`.

use shades_tests::Trace;

#[derive(Clone, Copy)]
struct Bits(u32);

impl Iterator for Bits {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count_ones() as usize, Some(self.0.count_ones() as usize))
    }
}

impl DoubleEndedIterator for Bits {
    fn next_back(&mut self) -> Option<Self::Item> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest)
    }
}

impl ExactSizeIterator for Bits {}

/// Pauses after each item.
struct Blinking(u32);

impl Iterator for Blinking {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 += 1;
        (self.0 % 2 == 0).then_some(self.0)
    }
}

struct Runs<'a> {
    rest: &'a [u32],
}

impl<'a> Iterator for Runs<'a> {
    type Item = &'a [u32];

    fn next(&mut self) -> Option<&'a [u32]> {
        let first = self.rest.first()?;
        let (run, rest) = self.rest.split_at(self.rest.iter().take_while(|v| *v % 2 == first % 2).count());
        self.rest = rest;
        Some(run)
    }
}

struct Stack<const N: usize> {
    items: [u32; N],
    len: usize,
}

impl<'a, const N: usize> IntoIterator for &'a Stack<N> {
    type Item = &'a u32;
    type IntoIter = core::slice::Iter<'a, u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.items[..self.len].iter()
    }
}

impl<'a, const N: usize> IntoIterator for &'a mut Stack<N> {
    type Item = &'a mut u32;
    type IntoIter = core::slice::IterMut<'a, u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.items[..self.len].iter_mut()
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut bits = Bits(x.u.x & 0x1357);
    a.all(bits);
    a.maybe(bits.next());
    a.all(bits.by_ref().take(1));
    a.all(bits.enumerate().skip(1).rev().map(|(index, bit)| index as u32 * 32 + bit));
    a.all([bits.0, bits.len() as u32, (0..3).zip(bits).map(|(n, bit)| n * bit).sum()]);

    let (mut plain, mut fused, mut chained) = (Blinking(1), Blinking(1).fuse(), Blinking(x.u.y % 2).chain(7..9));
    for _ in 0..4 {
        b.all([plain.next(), fused.next(), chained.next()].into_iter().flatten());
    }

    let values = x.u.to_array();
    for run in (Runs { rest: &values }) {
        c.all(run.iter().copied());
    }
    c.maybe(Runs { rest: &values[1..] }.position(|run| run.len() > 1).map(|index| index as u32));
    c.maybe(Runs { rest: &values }.next().map(|run| run.len() as u32));

    let mut stack = Stack { items: values, len: (x.u.z % 5) as usize };
    for item in &mut stack {
        *item ^= 3;
    }
    d.all((1..).zip(&stack).map(|(n, item)| item / n));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
