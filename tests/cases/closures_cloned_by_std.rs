//! `fill`, `cloned`, `Clone::clone` and `mem::take` on what holds a closure or an adaptor.

use core::mem;

struct Counter(u32);

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self(self.0 + 10)
    }
}

impl Iterator for Counter {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 += 1;
        Some(self.0)
    }
}

struct Lazy<F: FnOnce() -> u32>(Option<F>);

impl<F: FnOnce() -> u32> Lazy<F> {
    fn force(&mut self) -> u32 {
        mem::take(&mut self.0).map_or(7, |make| make())
    }
}

fn twice<F: FnMut() -> u32 + Clone>(original: &F) -> u32 {
    let mut copy = F::clone(original);
    copy() + copy()
}

pub fn run(x: In) -> Out {
    let mut count = x.u.x % 7;
    let mut tick = move || {
        count += 1;
        count
    };
    let mut ticks = [tick; 3];
    tick();
    ticks[1..].fill(tick);
    ticks[2]();
    let copies: u32 = ticks.iter().cloned().map(|mut copy| copy() + copy()).sum();
    let chosen = ticks.get(x.u.y as usize % 4).cloned().map_or(0, |mut copy| copy());
    let mut others = [tick; 2];
    others.clone_from_slice(&ticks[1..]);
    let closures = copies + 256 * chosen + 4096 * (twice(&ticks[0]) + others[1]() + Clone::clone(&tick)());

    // The last element is the original, and a reference is not cloned through.
    let counting = |start| Counter(start).map(|count| count * 2);
    let mut counters = [counting(0), counting(1)];
    counters.fill(counting(x.u.z % 9));
    let first = |mut counter: core::iter::Map<Counter, _>| counter.next().unwrap_or(0);
    let lent = [&counters[1]].iter().cloned().map(|counter| first(counter.clone())).sum::<u32>();
    let adaptors = lent + 256 * counters.iter().map(Clone::clone).fold(0, |all, counter| all * 256 + first(counter));

    let mut lazy = Lazy(Some(|| x.u.w));
    let mut rest = Some((0..x.u.x % 5).filter(|number| number % 2 == 1));
    let mut taken = 0;
    for round in 0..3 {
        if round >= x.u.y % 4 {
            taken = taken * 16 + mem::take(&mut rest).map_or(9, Iterator::sum);
        }
    }
    Out { f: Vec4::ZERO, u: uvec4(closures, adaptors, lazy.force() ^ lazy.force().rotate_left(3), taken) }
}
