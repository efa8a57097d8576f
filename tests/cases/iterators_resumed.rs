//! An iterator in a variable keeps its place between calls, branches and loops.

use shades_tests::Trace;

fn take_two(items: &mut impl Iterator<Item = u32>) -> Option<u32> {
    Some(items.next()? * 16 + items.next()?)
}

fn evens(limit: u32) -> impl Iterator<Item = u32> {
    (0..limit).step_by(2)
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut values = [x.u.x % 8, x.u.y % 8, x.u.z % 8, x.u.w % 8, 5, 2, 7];
    let n = (x.i.x & 3) as usize;
    let mut items = values.iter().copied();
    if x.a.x > 0.0 {
        a.maybe(items.next());
    }
    a.maybe(items.nth(n));
    a.note(items.len() as u32);
    a.all(items.by_ref().take_while(|v| *v != 5));
    a.all(items);

    let mut odd = values.into_iter().enumerate().filter(|(_, v)| v % 2 == 1).map(|(index, v)| index as u32 + v);
    b.test(odd.any(|v| v > 6));
    b.maybe(odd.position(|v| v > 8).map(|index| index as u32));
    while let Some(v) = odd.next() {
        b.note(v);
    }

    let mut joined = evens(x.u.x % 7).chain(values).skip(1);
    for _ in 0..n {
        c.maybe(take_two(&mut joined));
    }
    for v in &mut joined {
        if c.note(v) == 2 {
            break;
        }
    }
    c.maybe(joined.find(|v| *v > 1));
    let mut rest = values.iter();
    rest.next();
    c.all(rest.clone().rev().copied());
    c.all(rest.copied());

    let mut slots = values.iter_mut();
    while let (Some(first), Some(second)) = (slots.next(), slots.next()) {
        core::mem::swap(first, second);
    }
    for (index, v) in values.into_iter().enumerate() {
        values[6 - index] += v;
    }
    d.all(values);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
