//! Slices inside options, tuples, structs, arrays and closures, which are chosen and replaced as a whole or in part.

use shades_tests::Trace;

struct Reader<'a> {
    rest: &'a [u32],
    taken: u32,
}

impl Reader<'_> {
    fn read(&mut self) -> Option<u32> {
        let (first, rest) = self.rest.split_first()?;
        self.rest = rest;
        self.taken += 1;
        Some(*first)
    }

    fn count_two(&mut self) -> u32 {
        self.taken += 2;
        self.taken
    }
}

fn after(values: &[u32], marker: u32) -> Option<&[u32]> {
    let index = values.iter().position(|value| *value == marker)?;
    Some(&values[index + 1..])
}

fn ordered<'a>(first: &'a [u32], second: &'a [u32]) -> (&'a [u32], &'a [u32], bool) {
    if first[0] < second[0] { (first, second, false) } else { (second, first, true) }
}

fn drain(mut values: &[u32], trace: &mut Trace) {
    while let [first, rest @ ..] = values {
        trace.note(*first);
        values = rest;
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut values = [x.u.x % 4, x.u.y % 4, x.u.z % 4, x.u.w % 4, 2];
    values[(x.i.x & 3) as usize] += 1;
    let others = [x.u.w % 3, 9];
    let mut reader = Reader { rest: &values, taken: 0 };
    while let Some(value) = reader.read() {
        if a.note(value) == 3 && reader.taken < 3 {
            reader = Reader { rest: &others, ..reader };
        }
    }
    a.all([reader.taken, Reader { rest: &others, taken: x.u.x % 5 }.count_two()]);

    b.all(after(&values, 1).unwrap_or(&others).iter().copied());
    let (low, high, swapped) = ordered(&values[1..], &others);
    b.all([low.len() as u32, high[1], swapped as u32]);

    let mut previous: Option<&[u32]> = None;
    for pair in values.windows(2) {
        c.maybe(previous.map(|previous| previous[0]));
        if pair[0] <= pair[1] {
            previous = Some(pair);
        }
    }
    c.maybe(previous.take().map(|previous| previous[1]));
    c.test(previous.is_none());

    for part in [&values[..2], &others[..], &values[3..]] {
        drain(part, &mut d);
    }
    drain(&others, &mut d);
    let mut rest = &values[1..];
    let mut pop = move || {
        rest = &rest[1..];
        rest[0]
    };
    d.all([pop(), pop(), rest[0]]);
    let mut later;
    later = Reader { rest, taken: 1 };
    later.taken += 1;
    d.note(later.taken);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
