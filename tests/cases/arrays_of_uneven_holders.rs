//! An index at run time into elements of which only some hold an iterator, a slice or a reference to those.

enum Task<I: Iterator<Item = u32>> {
    Idle(u32),
    Busy((I, u32)),
}

fn tasks(seed: u32, first: usize) -> u32 {
    let items = |end: u32| (0..end).skip(1);
    let (mut all, mut total) = ([Task::Idle(seed), Task::Busy((items(seed), 2)), Task::Idle(1)], 0);
    for turn in first..first + 9 {
        let task = &mut all[turn % 3];
        match task {
            Task::Idle(count) => *task = Task::Busy((items(3), *count)),
            Task::Busy((items, count)) => {
                *count += 1;
                total = total * 3 + items.next().unwrap_or(*count);
            }
        }
    }
    total
}

fn arrays(seed: u32, first: usize) -> u32 {
    let (mut all, mut total) = ([None, Some([(0..seed).skip(1), (0..3).skip(1)])], 0);
    for turn in 0..4 {
        if let Some(pair) = &mut all[(first + turn) % 2] {
            total = total * 9 + pair[turn / 2].next().unwrap_or(8);
        }
    }
    total
}

fn open_ranges(seed: u32, first: usize) -> u32 {
    let mut begun = seed..;
    begun.next();
    [begun, 3..][first % 2].start
}

fn references(seed: u32, first: usize) -> u32 {
    let values = [1, seed, 3];
    let (whole, rest) = ((&values[..], 10), (&values[1..], 20));
    let (mut some, mut all) = ([None, Some(&whole), None], [&whole, &whole]);
    some[first % 3].get_or_insert(&rest);
    let chosen = &mut all[first % 2];
    *chosen = &rest;
    some.iter().flatten().chain(&all).fold(0, |total, (slice, more)| total * 7 + slice[0] + more)
}

pub fn run(x: In) -> Out {
    let (seed, first) = (x.u.x % 5, x.u.y as usize % 6);
    let u = uvec4(tasks(seed, first), arrays(seed, first), open_ranges(seed, first), references(seed, first));
    Out { f: Vec4::ZERO, u }
}
