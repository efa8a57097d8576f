//! A shared reference that an iterator, pattern or call holds is not changed by reassigning the variable it came from.

use shades_tests::Trace;

fn second_after(row: &[u32], mut change: impl FnMut()) -> u32 {
    change();
    row[1]
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (low, high) = (x.u.to_array(), x.i.as_uvec4().to_array());
    let mut row = &low;
    let items = row.iter();
    a.all(items.clone().copied());
    row = &high;
    a.all(items.copied());
    b.note(second_after(row, || row = &low));
    let (first, rest) = row.split_first().unwrap();
    let pair = (&row[..2], row.get(1));
    row = &high;
    c.all([*first, rest[0], pair.0[0], *pair.1.unwrap(), row[0]]);
    for window in row.windows(3) {
        row = &low;
        d.note(window[0] ^ row[0]);
    }
    let (mut whole, mut part) = (&low, &low[1..]);
    let read = || whole[2] ^ part[0];
    (whole, part) = (&high, &high[2..]);
    d.all([read(), whole[2], part[0]]);
    let mut other = &high;
    core::mem::swap(&mut row, &mut other);
    d.all([row[0], other[0]]);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
