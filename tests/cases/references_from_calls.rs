//! As with a plain borrow, a reference that a call, branch or field gave is not changed by replacing its source.

use shades_tests::Trace;

struct View<'a> {
    row: &'a [u32; 4],
}

fn pick<'a>(first: &'a [u32; 4], second: &'a [u32; 4]) -> &'a [u32; 4] {
    if first[0] < second[0] { first } else { second }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (low, high) = (x.u.to_array(), x.i.as_uvec4().to_array());
    let mut row = pick(&low, &high);
    let pair = (&row[..2], 1);
    row = pick(&high, &[9; 4]);
    a.all([pair.0[pair.1], row[1]]);

    let mut chosen = if x.a.x > 0.0 { &low } else { &high };
    for window in chosen.windows(3) {
        chosen = &[1, 2, 3, 4];
        b.note(window[0] ^ chosen[0]);
    }

    let mut view = View { row: &low };
    let (first, rest) = view.row.split_first().unwrap();
    let mut items = view.row.chunks(2);
    view.row = &high;
    c.all([*first, rest[0], items.next().map_or(0, |chunk| chunk[1]), view.row[0]]);

    d.maybe(high.windows(2).find(|pair| pair[0] < pair[1]).map(|pair| pair[1]));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
