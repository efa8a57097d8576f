//! The methods that read arrays and slices.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let values = [x.u.x % 5, x.u.y % 5, x.u.z, x.u.w, 4];
    let (part, index) = (&values[1..(x.i.x & 3) as usize + 1], (x.i.y & 7) as usize);
    a.all([part.len() as u32, part.is_empty() as u32, values.as_slice().len() as u32]);
    a.maybe(part.get(index).copied());
    a.maybe(values.get(x.u.w as usize).cloned());
    a.maybe(part.first().copied());
    a.maybe(part.last().copied());
    a.note(unsafe { *values.get_unchecked(index % 5) });
    let (left, right) = values.split_at(index % 6);
    b.all(right.iter().chain(left).copied());
    if let Some((first, rest)) = part.split_first() {
        b.all([*first, rest.len() as u32]);
    }
    if let Some((last, rest)) = part.split_last() {
        b.all([*last, rest.len() as u32]);
    }
    for window in values.windows(index + 1) {
        c.note(window[0] ^ window[index]);
    }
    for chunk in values.chunks_exact(index + 1).rev() {
        c.all(chunk.iter().copied());
    }
    for chunk in values.chunks(index + 1) {
        c.all(chunk.iter().copied());
    }
    d.test(part.contains(&3));
    d.test([x.a.xy(), Vec2::ONE].contains(&x.a.zw().abs().min(Vec2::ONE)));
    d.test([(1, true), (2, false)].contains(&(values[0], x.a.x > 0.0)));
    d.all(values.map(|value| value / 2));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
