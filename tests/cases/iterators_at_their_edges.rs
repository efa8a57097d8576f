//! Endless and whole ranges of items, temporaries that are borrowed, and items through which a closure writes.

use core::iter;

fn mix(digest: u32, value: u32) -> u32 {
    digest.wrapping_mul(31).wrapping_add(value)
}

fn first_two(mut items: impl Iterator<Item = u32>) -> u32 {
    mix(items.next().unwrap_or(7), items.next().unwrap_or(7))
}

fn borrowed_temporaries(value: u32) -> u32 {
    let total: Option<u32> = [Some(1), Some(value % 9)].into_iter().by_ref().sum();
    [first_two((value % 4..9).by_ref()), [1, value].into_iter().by_ref().peekable().fold(0, mix), total.unwrap_or(0)].into_iter().fold(0, mix)
}

fn far_apart(value: u32) -> u32 {
    let cycled = (0..0x7000_0000).cycle().skip(value as usize).take(3).fold(0, mix);
    let mut whole = (0..=u32::MAX).map(|each| each ^ value);
    let mut repeated = iter::repeat(value);
    let mut begun = [3, 4, 5, 6, 7].into_iter();
    (repeated.next(), begun.next());
    let stepped = begun.step_by(value.max(1) as usize).rev().fold(0, mix);
    [cycled, whole.next_back().unwrap(), whole.next().unwrap(), repeated.take(3).rev().fold(0, mix), stepped].into_iter().fold(0, mix)
}

fn skipped_writes(value: u32) -> u32 {
    let (mut first, mut second) = ([1, 2], [3, value]);
    let count = [first.iter_mut(), second.iter_mut()].into_iter().map(|row| row.for_each(|each| *each ^= 8)).skip(1).count();
    first.into_iter().chain(second).fold(count as u32, mix)
}

struct Counter<'a>(core::slice::Iter<'a, u32>);

impl Counter<'_> {
    fn advance(&mut self) {
        self.0.next();
    }
}

/// The assignment to a function makes the linker keep every such variable in a cell.
fn state_at_an_index(values: &[u32; 4], index: usize) -> u32 {
    let mut combine: fn(u32, u32) -> u32 = u32::min;
    if index < 2 {
        combine = mix;
    }
    let mut counters = [Counter(values.iter()), Counter(values[1..].iter())];
    counters[index].advance();
    let rising = iter::successors(Some(values[0] % 4), |last| Some(last + 2));
    let mut ahead = rising.clone();
    ahead.next();
    let mut calls = 0;
    let count = move || {
        calls += 1;
        calls
    };
    let copies = [count, count].iter().copied().cycle().take(3).map(|mut copy| copy()).fold(0, mix);
    combine(counters[0].0.len() as u32, first_two(if index == 0 { &rising } else { &ahead }.clone())) ^ copies
}

pub fn run(x: In) -> Out {
    let state = state_at_an_index(&x.u.to_array(), x.u.z as usize % 2);
    Out { f: Vec4::ZERO, u: uvec4(borrowed_temporaries(x.u.x), far_apart(x.u.y), skipped_writes(x.u.z), state) }
}
