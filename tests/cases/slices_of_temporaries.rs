//! A `&mut` into a temporary array, and the rest of an array pattern, which is an array too.

use shades_tests::Trace;

fn shift(values: &mut [u32]) -> u32 {
    values[0] >>= 4;
    values[0] ^ values[1]
}

fn restart([head @ .., last]: &mut [u32; 3]) {
    let old = *head;
    *head = [old[1], *last];
    *last = head.map(|v| v / 2)[0] ^ total(old);
}

fn total(pair: [u32; 2]) -> u32 {
    pair[0].wrapping_add(pair[1])
}

pub fn run(x: In) -> Out {
    let [mut a, mut b] = [Trace(0); 2];
    a.all([shift(&mut [x.u.x, 9, 7][..]), shift(&mut x.u.to_array()[1..])]);
    let mut values = [x.u.x, x.u.y, x.u.z];
    restart(&mut values);
    let [ref mut first, ref mut rest @ ..] = values;
    let mut other = [*first, 1];
    core::mem::swap(rest, &mut other);
    let [_, tail @ ..] = &values;
    b.all(values);
    b.all([total(*tail), total(other)]);
    Out { f: x.a, u: uvec4(a.0, b.0, 0, 0) }
}
