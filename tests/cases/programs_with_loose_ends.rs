//! Code as people write it: rows chosen from a grid, references found by a loop, and iterators without items.

use core::iter;
use shades_tests::Trace;
fn rows<'a>(g: &'a [[u32; 2]; 2], flip: bool) -> (&'a [u32], &'a [u32]) {
    if flip { (&g[1], &g[0][..1]) } else { (&g[0], &g[1]) }
}
fn find_mut(v: &mut [u32], k: u32) -> Option<&mut u32> {
    for e in v {
        if *e % 3 == k {
            return Some(e);
        }
    }
    None
}
fn run_twice(mut f: impl FnMut() -> u32) -> u32 {
    f().wrapping_mul(3) ^ f()
}
#[derive(Clone, Copy)]
struct P {
    v: UVec2,
    k: [u32; 2],
}
impl P {
    fn bump(&mut self, n: u32) -> u32 {
        let step = |i: usize| self.k[i % 2] % 7;
        let s = step(n as usize);
        let mut go = || {
            self.v.x += s;
            self.v.x
        };
        go();
        go()
    }
}
pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut v = (x.u % 16).to_array();
    let g = [[v[0], v[1]], [v[2], v[3]]];
    let (p, q) = rows(&g, x.a.x > 0.0);
    a.all(p.iter().chain(q).copied());
    if let Some(e) = find_mut(&mut v, 1) {
        *e += 100;
    }
    let mut last = None;
    for (i, e) in v.iter_mut().enumerate() {
        if i as u32 <= x.u.y % 4 {
            last = Some(e);
        }
    }
    if let Some(e) = last {
        *e += 1000;
    }
    a.all(v);
    let mut pp = P { v: x.u.xy() % 9, k: [x.u.z, 3] };
    b.note(pp.bump(x.u.w % 4));
    let mut n = 1;
    let mut m = [1, 2];
    b.note(run_twice(|| {
        n += m[0];
        m[1] += n;
        n
    }));
    m[0] = 5;
    b.note(run_twice(move || {
        n += m[0] + m[1];
        n
    }));
    b.note(n);
    let mut it = v.iter().zip(1u32..).filter(|(e, _)| **e % 2 == 0).map(|(e, i)| e * i).peekable();
    'o: for k in 0..3 {
        while let Some(&e) = it.peek() {
            if e > k * 20 {
                continue 'o;
            }
            c.note(e);
            it.next();
            if e == 6 {
                break 'o;
            }
        }
    }
    c.all(it);
    let fib = iter::successors(Some((0u32, 1u32)), |&(p, q)| Some((q, p + q))).map(|p| p.0);
    c.all(fib.take_while(|f| *f < v[3]).step_by(2));
    let empty: [u32; 0] = [];
    d.maybe(empty.iter().copied().peekable().peek().copied());
    d.maybe(empty.iter().max_by_key(|e| **e).copied());
    d.maybe(iter::empty::<u32>().chain(None).last());
    d.all(empty.iter().copied().cycle().take(3));
    d.all((0..0u32).flat_map(|i| 0..i).zip(0..3).map(|(p, q)| p + q));
    let mut big: [u32; 20] = core::array::from_fn(|i| (x.u.x >> i) % 32);
    big.sort_unstable();
    d.all(big.chunks(7).filter_map(|c| c.last().copied()));
    let mut cur: &[u32] = &big;
    while cur.len() > 1 {
        let (l, r) = cur.split_at(cur.len() / 2);
        cur = if r[0] <= v[0] { r } else { l };
    }
    d.note(cur[0]);
    d.maybe(v.windows(2).rev().enumerate().skip(1).find(|(_, w)| w[0] < w[1]).map(|(i, w)| i as u32 + w[0]));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
