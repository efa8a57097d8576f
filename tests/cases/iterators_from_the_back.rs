//! `rev`, `next_back` and `len` after adaptors that keep state, with closures that show which items are made.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (values, n, m) = ([x.u.x, x.u.y, x.u.z, x.u.w, 5, 2, 7], (x.i.x & 7) as usize, (x.i.y & 3) as usize);
    let mut made = Trace(0);
    a.all(values.iter().map(|v| made.note(*v)).enumerate().rev().map(|(index, v)| index as u32 ^ v));
    a.all(values.iter().map(|v| made.note(*v)).skip(n).rev());
    a.all(values.iter().map(|v| made.note(*v)).take(n).rev());
    a.all(values.iter().map(|v| made.note(*v)).step_by(m + 1).rev());
    a.all(values.iter().map(|v| made.note(*v)).skip(m).step_by(2).zip(0..n as u32).rev().map(|(v, w)| v ^ w));
    a.all((0..3).flat_map(|row| values[row..m + 2].iter().copied()).rev());
    a.all([made.0]);

    let mut ends = values.iter().copied().enumerate().skip(m);
    while let (Some((low, first)), Some((high, last))) = (ends.next(), ends.next_back()) {
        b.all([low as u32, first, high as u32, last, ends.len() as u32]);
    }
    let mut sparse = (0..20).step_by(m + 1).take(n);
    b.maybe(sparse.next());
    b.maybe(sparse.nth_back(1));
    b.maybe(sparse.rfind(|v| v % 2 == 0));
    b.all(sparse.rev());

    let mut rest = values.into_iter();
    rest.next();
    let mut pairs = rest.by_ref().step_by(2).zip(&values[m..]);
    c.maybe(pairs.next().map(|(v, w)| v ^ w));
    c.maybe(pairs.next_back().map(|(v, w)| v ^ w));
    c.note(pairs.len() as u32);
    c.note(values.iter().rfold(0, |total, v| total / 2 ^ v));

    let mut cells = (0..m as u32 + 1).flat_map(|row| (0..row).map(move |column| row * 4 + column));
    for turn in 0..n {
        d.maybe(if turn % 3 == 1 { cells.next_back() } else { cells.next() });
    }
    d.all(cells);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
