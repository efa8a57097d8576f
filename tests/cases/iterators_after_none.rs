//! `scan` and `map_while` go on after their closure has given `None`, unless something fuses them.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let gap = x.u.x % 4;
    let mut sums = (0..6).scan(0, |sum, value| {
        *sum += value;
        (value != gap).then_some(*sum)
    });
    for _ in 0..7 {
        a.maybe(sums.next());
    }

    let mut runs = x.u.to_array().into_iter().map_while(|value| (value % 3 != 0).then_some(value));
    let (mut fused, mut chained) = (runs.clone().fuse(), runs.clone().chain(0..2));
    for _ in 0..3 {
        b.all(runs.by_ref());
        c.all(fused.by_ref());
        d.maybe(chained.next());
    }
    d.all(chained);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
