//! A range is a struct with two fields, and an iterator that changes them.

use core::ops::{Range, RangeInclusive};
use shades_tests::Trace;

const BAND: Range<f32> = -1.0..2.5;
const PARTS: [RangeInclusive<usize>; 2] = [0..=1, 1..=3];

#[derive(Clone, PartialEq)]
struct Node {
    children: Range<usize>,
}

fn halve(range: &mut Range<u32>) -> Range<u32> {
    let middle = range.start + range.len() as u32 / 2;
    let upper = middle..range.end;
    range.end = middle;
    upper
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut range = x.u.x % 4..x.u.y % 12 + 4;
    a.maybe(range.next());
    a.all([range.start, range.end]);
    range.start += 1;
    a.maybe(range.next_back());
    a.all(halve(&mut range));
    a.all((&mut range).take(1));
    a.test(range.contains(&4) || range.is_empty());
    a.all(range.clone().rev());
    for n in range {
        range = n..n + 2;
        a.note(range.end);
    }

    let mut last = i32::MAX - (x.i.x & 3)..=i32::MAX;
    while let Some(n) = if x.a.x > 0.0 { last.next() } else { last.next_back() } {
        b.note(n as u32);
    }
    b.test(last.is_empty());
    let mut open = x.u.z % 5..;
    b.maybe(open.nth(2));
    b.maybe(open.next());

    let values = x.u.to_array();
    let mut nodes = [Node { children: 0..2 }, Node { children: 1..4 }];
    let which = (x.u.w % 2) as usize;
    c.maybe(nodes[which].children.next().map(|n| n as u32));
    c.all(values[nodes[which].children.clone()].iter().copied());
    c.test(nodes[0].children.is_empty());
    c.all(values[PARTS[which].clone()].iter().copied());

    let maybe = (x.a.y > 0.0).then(|| 2..x.u.x % 6);
    d.all(maybe.into_iter().flatten());
    d.test(BAND.contains(&x.a.z));
    d.maybe(values.get(which..x.u.y as usize % 6).map(|part| part.len() as u32));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
