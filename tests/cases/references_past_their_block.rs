//! References to iterators, temporaries and later variables that leave the branch or loop that takes them.

fn shared(seed: u32, picks: u32) -> u32 {
    let mut all = [1, 2, 3].map(|more| (0..seed + more).flat_map(|end| 0..=end).peekable());
    all[1].peek();
    all[2].nth(1);
    let (mut latest, mut earlier) = (None, None);
    for (position, items) in all.iter().enumerate() {
        if picks >> position & 1 == 0 {
            (earlier, latest) = (latest, Some(items));
        }
    }
    let temporary = if picks < 4 { &(0..seed).peekable() } else { &(1..seed).peekable() };
    latest.map_or(0, |items| items.clone().sum::<u32>()) * 10_000
        + earlier.map_or(0, |items| items.clone().sum::<u32>()) * 100
        + temporary.clone().sum::<u32>()
}

fn lent_iterator(seed: u32, picks: u32) -> u32 {
    let mut total = 0;
    for round in 0..3 {
        let items = if picks >> round & 1 == 0 { &mut (0..round + 3).flat_map(|end| 0..end) } else { continue };
        for _ in 0..seed {
            total = total * 3 + items.next().unwrap_or(7);
        }
        total += items.sum::<u32>();
    }
    total
}

fn lent_slice(seed: u32, picks: u32) -> u32 {
    let (first, second) = ([seed, 2, 3], [4, 5]);
    let state = if picks < 6 { &mut (&first[..], 0) } else { return 1 };
    for round in 0..3 {
        state.1 += state.0[0];
        if picks >> round & 1 == 0 {
            state.0 = &second[round % 2..];
        }
    }
    state.1
}

fn declared_later(seed: u32, picks: u32) -> u32 {
    let (mut chosen, mut work) = (None, None);
    let (mut first, mut second, mut third) = (seed, 3, 5);
    if picks < 3 {
        chosen = Some(&mut first);
        work = Some(|| third += 1);
    } else if picks < 6 {
        chosen = Some(&mut second);
    }
    if let Some(number) = chosen {
        *number += 1;
    }
    if let Some(work) = &mut work {
        work();
    }
    first + second * 10 + third * 100
}

pub fn run(x: In) -> Out {
    let (seed, picks) = (x.u.x % 4, x.u.y % 8);
    let u = uvec4(shared(seed, picks), lent_iterator(seed, picks), lent_slice(seed, picks), declared_later(seed, picks));
    Out { f: Vec4::ZERO, u }
}
