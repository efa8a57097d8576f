//! The sources in `core::iter`, and the adaptors that remember something.

use core::iter::{self, once, repeat};
use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (values, n) = ([x.u.x % 4, x.u.y % 4, x.u.z % 4, x.u.w % 4, 3], (x.i.x & 7) as usize);
    a.all(once(0x8000_0000).chain(repeat(3).take(n)).chain(iter::empty()).map(|v: u32| v >> 1));
    a.all(iter::repeat_n(x.u.x, n).chain(iter::once_with(|| x.u.y)));
    a.all(iter::zip(values, &values[1..]).map(|(v, w)| v * 4 + w));
    let mut state = x.u.x;
    a.all(iter::repeat_with(|| (state = state.rotate_left(3), state).1).skip(2).take(n));

    b.all(iter::successors(Some(x.u.y % 100), |&v| (v > 1).then(|| v / 3)));
    let mut left = n as u32;
    b.all(iter::from_fn(|| left.checked_sub(2).inspect(|&rest| left = rest)));
    b.all([left, state]);
    b.all(values.iter().scan(0, |total, v| (*total < 6).then(|| core::mem::replace(total, *total + v))));

    c.all(values[..n % 6].iter().copied().cycle().skip(3).take(7));
    c.all(values.iter().filter(|v| **v > 2 - x.u.x % 2).copied().cycle().take(n));
    c.all(values.iter().filter(|v| **v > 5).copied().cycle());
    c.maybe(values.iter().try_fold(1, |total: u32, &v| total.checked_mul(v << 12 | 1)));
    c.test(values.iter().try_for_each(|&v| if v == 0 { Err(v) } else { Ok(()) }).is_ok());
    c.test(values.iter().take(3).is_sorted());

    let mut ahead = values.iter().copied().peekable();
    while let Some(v) = ahead.next() {
        d.note(v);
        while ahead.next_if_eq(&v).is_some() {}
        d.maybe(ahead.peek().copied());
        d.maybe(ahead.next_if(|next| *next == 0));
        if let Some(next) = ahead.peek_mut() {
            *next += 1;
        }
        d.note(ahead.len() as u32);
    }
    let mut chunks = values.chunks(2).peekable();
    d.maybe(chunks.peek().map(|chunk| chunk[1]));
    d.all(chunks.rev().map(|chunk| chunk[0]));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
