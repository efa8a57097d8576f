//! Code as people write it: small containers, with iterators and references that their methods hand out.

use core::ops::{AddAssign, Index, IndexMut};
use shades_tests::Trace;
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Cand {
    d: u32,
    id: u32,
}
struct Ring<T, const N: usize> {
    items: [T; N],
    head: usize,
}
impl<T: Copy + Default, const N: usize> Ring<T, N> {
    fn new() -> Self {
        Self { items: [T::default(); N], head: 0 }
    }
    fn push(&mut self, v: T) -> T {
        self.head = (self.head + 1) % N;
        core::mem::replace(&mut self.items[self.head], v)
    }
    fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        let (a, b) = self.items.split_at(self.head);
        b.iter().chain(a)
    }
    fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().skip(self.head)
    }
    fn top(&mut self) -> Option<&mut T> {
        if self.head == 0 {
            return None;
        }
        Some(&mut self.items[self.head])
    }
}
struct Grid([[u32; 3]; 3]);
impl Index<(usize, usize)> for Grid {
    type Output = u32;
    fn index(&self, (r, c): (usize, usize)) -> &u32 {
        &self.0[r][c]
    }
}
impl IndexMut<(usize, usize)> for Grid {
    fn index_mut(&mut self, (r, c): (usize, usize)) -> &mut u32 {
        &mut self.0[r][c]
    }
}
impl Grid {
    fn row(&self, r: usize) -> &[u32] {
        &self.0[r]
    }
    fn col(&self, c: usize) -> impl Iterator<Item = u32> + Clone {
        self.0.iter().map(move |r| r[c])
    }
}
fn mean<I: IntoIterator<Item = f32>>(i: I) -> f32 {
    let (s, n) = i.into_iter().fold((0.0, 0), |(s, n), v| (s + v, n + 1));
    s / n.max(1) as f32
}
fn visit(v: &mut [u32], f: &mut impl FnMut(&mut u32)) {
    for x in v {
        f(x)
    }
}
fn by_key<T, K: PartialOrd>(v: &[T], key: impl Fn(&T) -> K) -> Option<&T> {
    v.iter().reduce(|a, b| if key(b) < key(a) { b } else { a })
}
fn prefix<T: Copy + AddAssign>(v: &mut [T]) {
    for i in 1..v.len() {
        let p = v[i - 1];
        v[i] += p;
    }
}
pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let v = (x.u % 16).to_array();
    let mut ring = Ring::<u32, 3>::new();
    for n in &v[..x.u.x as usize % 5] {
        a.note(ring.push(*n));
    }
    for n in ring.iter_mut() {
        *n += 1;
    }
    if let Some(t) = ring.top() {
        *t *= 2;
    }
    a.all(ring.iter().rev().cloned());
    let mut g = Grid([[v[0], v[1], 2], [v[2], 4, 5], [6, v[3], 8]]);
    g[(1, v[0] as usize % 3)] += 5;
    g.0.swap(0, 2);
    g.0[1].reverse();
    b.all(g.row(v[1] as usize % 3).iter().copied().chain(g.col(1)));
    b.test(g.0.iter().flatten().any(|&n| n == 7));
    b.test(g.0[0][..2] == v[..2]);
    let mut total = 0;
    let mut add = |n: &mut u32| {
        total += *n;
        *n = total;
    };
    for row in &mut g.0 {
        visit(row, &mut add);
    }
    c.all(g.0.map(|r| r[2]));
    let cands = v.map(|n| Cand { d: n % 5, id: n });
    c.maybe(by_key(&cands, |c| (c.d, c.id)).map(|c| c.id));
    let mut best = [Cand { d: u32::MAX, id: 0 }; 2];
    for cand in cands {
        if let Some(p) = best.iter().position(|b| cand < *b) {
            best[p..].rotate_right(1);
            best[p] = cand;
        }
    }
    c.all(best.iter().map(|b| b.id));
    let mut w = v;
    prefix(&mut w);
    if let [first, .., last] = &mut w[..] {
        core::mem::swap(first, last);
    }
    for (p, q) in w.iter_mut().zip(v).skip_while(|(p, _)| **p > 20) {
        *p ^= q;
    }
    w.chunks_mut(3).for_each(|c| c.reverse());
    d.all(w);
    let stack = [Some(v[0]), None, v[1].checked_sub(8)];
    d.maybe(stack.iter().rev().find_map(|s| *s));
    d.note(stack.iter().flatten().sum());
    d.test((..8).contains(&v[0]));
    d.test((8..).contains(&v[0]));
    Out { f: Vec4::splat(mean(x.a.to_array()) + mean((0..v[0]).map(|n| n as f32))), u: uvec4(a.0, b.0, c.0, d.0) }
}
