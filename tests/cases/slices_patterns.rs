//! Patterns on arrays and slices, with rests, bindings, literals and `&mut`.

use shades_tests::Trace;

fn describe(values: &[u32]) -> u32 {
    match values {
        [] => 0,
        [only] => 1 + only,
        [0, ..] | [.., 0] => 20,
        [first, second] if first == second => 30,
        [first, middle @ .., last @ 1..=2] => 40 + first + middle.len() as u32 * last,
        [_, rest @ ..] => 100 + rest.iter().sum::<u32>(),
    }
}

fn pinch(values: &mut [u32]) {
    if let [first, inner @ .., last] = values {
        core::mem::swap(first, last);
        inner.reverse();
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut values = [x.u.x % 4, x.u.y % 4, x.u.z % 4, x.u.w % 4, 3];
    let (start, end) = ((x.i.x & 1) as usize, (x.i.y & 3) as usize + 1);
    a.all([describe(&values[start..end]), describe(&values), describe(&values[..=end][start..]), describe(&[])]);
    pinch(&mut values[start..=end]);
    b.all(values);
    let [head, mut tail @ ..] = values;
    tail[start] += head + 1;
    let [_, _, _, _, _, nothing @ ..] = values;
    c.all(tail);
    c.all(nothing);
    c.all(values);
    let grid = [[values[0], 1], [2, values[1]]];
    let whole @ [[corner, _], [.., ref far]] = grid;
    d.all([whole[1][0], corner, *far]);
    d.test(values[..2] == [1, 2]);
    d.test(values[start..end] == tail[..end - start]);
    d.test(values[..end] != tail[..2]);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
