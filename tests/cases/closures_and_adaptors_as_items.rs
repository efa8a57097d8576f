//! std's functions take and give closures and adaptors as items, accumulators and defaults.

use core::convert::identity;
use core::iter::{once, repeat, repeat_n};
use core::mem;

fn mixed(values: &[u32]) -> u32 {
    values.iter().fold(0, |all, value| all.wrapping_mul(31).wrapping_add(*value))
}

fn sources(x: UVec4) -> u32 {
    let mut count = x.x % 9;
    let mut counter = move || {
        count += 1;
        count
    };
    let mut begun = (0..x.y % 9).filter(|value| value % 3 != 1);
    begun.next();
    let mut only = once(counter);
    counter();
    let mut copies: [_; 2] = core::array::repeat(counter);
    copies[x.z as usize % 2]();
    mixed(&[
        only.next().map_or(0, |mut copy| copy() + copy()),
        repeat(counter).take(3).map(|mut copy| copy() * copy()).sum(),
        repeat_n(counter, 2).map(|mut copy| copy()).sum(),
        repeat(begun.clone()).take(2).flatten().sum(),
        once(identity(begun)).flatten().sum(),
        copies[0](),
    ])
}

fn items(x: UVec4) -> u32 {
    let odd = |len: u32| (0..len).map(|value| value * 2 + 1);
    let mut all = (1..x.x % 6).map(odd).peekable();
    if let Some(first) = all.peek_mut() {
        first.next();
    }
    let first = all.next().map_or(9, |each| each.sum());
    let found = all.find(|each| each.len() > 2).unwrap_or(odd(1));
    let longest = (0..x.y % 4).map(odd).max_by_key(|each| each.len());
    let mut adders = (1..x.z % 3).map(|step| move |value: u32| value + step).peekable();
    mixed(&[first, found.sum(), longest.map_or(7, |each| each.sum()), adders.peek().map_or(0, |add| add(4))])
}

fn accumulators(x: UVec4) -> u32 {
    let even = |len: u32| (0..len).map(|value| value * 2);
    let (mut rest, total) = (0..x.x % 4).fold((even(9), 0), |(mut rest, total), _| {
        let next = rest.next().unwrap_or(0);
        (rest, total + next)
    });
    let old = mem::replace(&mut rest, even(3));
    let (mut pending, mut taken) = (None, 0);
    for step in 0..x.y % 4 {
        if let Some(earlier) = pending.take() {
            taken += Iterator::sum::<u32>(earlier);
        }
        pending = Some(even(step + 2));
    }
    mixed(&[total, old.sum(), rest.sum(), taken])
}

pub fn run(x: In) -> Out {
    Out { f: Vec4::ZERO, u: uvec4(sources(x.u), items(x.u), accumulators(x.u), 0) }
}
