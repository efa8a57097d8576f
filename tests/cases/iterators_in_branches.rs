//! One iterator is used in either of two branches, and is cloned inside a struct.

use shades_tests::Trace;

#[derive(Clone)]
struct Reader<'a> {
    words: core::slice::Iter<'a, u32>,
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c] = [Trace(0); 3];
    let mut values = x.u.to_array();
    let halves = values.iter().map(|v| v / 2);
    if x.a.x > 0.0 {
        let mut halves = halves;
        a.maybe(halves.next());
        a.maybe(halves.next());
    } else {
        a.all(halves);
    }

    let before = values.into_iter();
    if x.a.y > 0.0 {
        b.all(before);
    } else {
        values[1] = 7;
        b.all(before);
    }

    let mut reader = Reader { words: values.iter() };
    reader.words.next();
    let mut ahead = reader.clone();
    c.maybe(ahead.words.nth(1).copied());
    c.maybe(reader.words.next().copied());

    let (mut first, mut second) = ((0..4_u32).peekable(), (x.u.x & 3..5).peekable());
    c.all([first.peek().is_some() as u32, second.peek().is_some() as u32]);
    let mut chosen = &first;
    if x.u.y > 3 {
        chosen = &second;
    }
    c.note(chosen.len() as u32);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, 0) }
}
