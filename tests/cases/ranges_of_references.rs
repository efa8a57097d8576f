//! Ranges whose bounds are slices, `&mut`s or closures.

use core::ops::{Range, RangeInclusive};

fn ends(range: Range<&[u32]>) -> u32 {
    range.start[0] * 10 + range.end[1]
}

fn contained(values: [u32; 3]) -> u32 {
    let (low, high, item) = (&values[..1], &values[1..2], &values[2..]);
    let tests = [
        (low..high).contains(&item),
        (low..=high).contains(&item),
        (low..).contains(&item),
        (..high).contains(&item),
        (..=high).contains(&item),
        (low..high).is_empty(),
        (low..high) == (item..high),
    ];
    tests.iter().fold(0, |bits, &holds| bits * 2 + u32::from(holds))
}

fn kept(values: [u32; 3]) -> u32 {
    let mut range = &values[..1]..&values[1..];
    if values[0] == 1 {
        range.start = &values[2..];
    }
    let (first, last) = RangeInclusive::new(&values[..2], &values[2..]).into_inner();
    ends(range.clone()) + range.start[0] * 100 + ends(&values..&[4, 5]) * 1000 + (first[1] + last[0]) * 100_000
}

fn lent(mut values: [u32; 3]) -> u32 {
    let all = ..&mut values;
    all.end[0] += 5;
    let (start, end) = values.split_at_mut(1);
    let halves = start..end;
    halves.start[0] += halves.end[1];
    values[0]
}

pub fn run(x: In) -> Out {
    let values = (x.u.xyz() % 3).to_array();
    let shifted = |item: u32| item + values[0];
    let steps = shifted..shifted;
    Out { f: Vec4::ZERO, u: uvec4(contained(values), kept(values), lent(values), (steps.start)(1) * (steps.end)(2)) }
}
