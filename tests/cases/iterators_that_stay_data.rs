//! `into_iter` of a range, or of a type of the user's, gives what still has its fields.

use core::ops::Range;

struct Counter(u32);

impl Iterator for Counter {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 += 1;
        Some(self.0)
    }
}

struct Start(u32);

impl IntoIterator for Start {
    type Item = u32;
    type IntoIter = Counter;

    fn into_iter(self) -> Counter {
        Counter(self.0)
    }
}

fn begun<T: IntoIterator>(items: T) -> T::IntoIter {
    let mut items = items.into_iter();
    items.next();
    items
}

fn width(range: Range<u32>) -> u32 {
    range.end - range.start
}

pub fn run(x: In) -> Out {
    let (seed, position) = (x.u.x % 5, x.u.y as usize % 2);
    let mut ranges = [begun(0..seed), 1..4];
    ranges[position].next();
    let mut counters = [begun(Counter(seed)), begun(Start(3)), Counter(7)];
    counters[position].next();
    let u = uvec4(width(begun(1..seed + 2)), ranges[0].start * 10 + ranges[1].start, counters[0].0, counters[1].0);
    Out { f: Vec4::ZERO, u }
}
