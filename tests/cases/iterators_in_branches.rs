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
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, 0) }
}
