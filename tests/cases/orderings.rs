//! `Ordering`'s methods, and the free functions of `cmp` and `mem`.

use shades_tests::Trace;

use core::cmp::{self, Ordering};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Version(u32, i32);

struct Receipt(u32);

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (first, second) = ((x.u.x % 3).cmp(&(x.u.y % 3)), x.i.x.cmp(&x.i.y));
    let tests = [first.is_eq(), first.is_ne(), first.is_lt(), first.is_le(), first.is_gt(), first.is_ge()];
    a.all(tests.map(|holds| holds as u32));
    b.all([first.reverse(), first.then(second), first.then_with(|| second.reverse())].map(|order| order as i32 as u32));
    c.note(match x.a.x.partial_cmp(&x.a.y) {
        Some(Ordering::Less) => 1,
        Some(order) => 2 + (order > first) as u32,
        None => 0,
    });
    c.all([cmp::min(x.u.x, x.u.y), cmp::max(x.i.x, x.i.y) as u32]);
    drop(Receipt(c.note(1)));
    let (old, new) = (Version(x.u.x % 2, x.i.x), Version(x.u.y % 2, x.i.y));
    d.all([old < new, old >= new, (old, 1) <= (new, 0)].map(|holds| holds as u32));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
