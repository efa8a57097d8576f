//! The type that is expected of `map` or `filter` makes a `fn` pointer of its argument.

use core::iter::{Filter, Map};
use core::ops::Range;

type Mapped = Map<Range<u32>, fn(u32) -> u32>;

struct Both {
    mapped: Mapped,
    filtered: Filter<Range<u32>, fn(&u32) -> bool>,
}

fn double(value: u32) -> u32 {
    value * 2
}

fn is_odd(value: &u32) -> bool {
    value % 2 == 1
}

fn squares(len: u32) -> Mapped {
    (0..len).map(|value| value.pow(2))
}

fn total(items: Mapped) -> u32 {
    items.sum()
}

pub fn run(x: In) -> Out {
    let len = x.u.x % 5;
    let mut both = Both { mapped: (0..len).map(double), filtered: (0..len).filter(is_odd) };
    both.mapped.next();
    let chosen: Mapped = if x.u.y > 4 { squares(len) } else { (1..len).map(u32::count_ones) };
    Out { f: Vec4::ZERO, u: uvec4(both.mapped.sum(), both.filtered.sum(), total(chosen), total((0..len).map(double))) }
}
