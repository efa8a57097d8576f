//! A closure that is not `move` keeps what it has moved, or reborrowed, when its variable is assigned to.

struct Token(u32);

fn spend(token: Token) -> u32 {
    token.0
}

#[derive(Clone, Copy)]
struct Tally(u32);

fn look(tally: Tally) -> u32 {
    tally.0
}

fn call(work: impl FnOnce() -> u32) -> u32 {
    work()
}

fn moved(seed: u32) -> u32 {
    let (mut token, mut items, mut pair) = (Token(seed), (0..seed).skip(1), (Token(3), 4));
    let mut halves = (Token(seed), Token(5));
    let work = || {
        token.0 += 1;
        halves.0.0 += 1;
        pair.0.0 += 1;
        pair.1 += 1;
        spend(token) + items.sum::<u32>() * 3 + spend(pair.0) * 5 + spend(halves.0) * 7
    };
    let (_, other) = halves;
    (token, items, pair.0, halves) = (Token(50), (0..7).skip(2), Token(60), (Token(70), other));
    work() * 1000 + token.0 + items.sum::<u32>() + pair.0.0 + pair.1 + halves.0.0
}

fn kept_past_a_loop(seed: u32, wanted: u32) -> u32 {
    let (mut first, mut second) = (None, None);
    for round in 0..3 {
        let (mut token, mut items) = (Token(seed + round), (0..seed + round).peekable());
        let evens = (0..seed + round).filter(|item| item % 2 == 0).skip(1);
        if round == wanted {
            first = Some(|| {
                token.0 += items.next().unwrap_or(9);
                spend(token) + items.sum::<u32>()
            });
            second = seed.checked_sub(1).map(|_| || evens.sum::<u32>());
        }
    }
    first.map_or(0, |work| work()) * 100 + second.map_or(0, |work| work())
}

/// Each of these is only borrowed, which shows on one path alone.
fn borrowed(seed: u32, leaves: bool) -> u32 {
    let (mut in_loop, mut past_break, mut nested, mut total) = (Tally(seed), Tally(seed), Tally(seed), 0);
    for _ in 0..3 {
        total += call(|| {
            in_loop.0 += 1;
            look(in_loop)
        });
    }
    'replace: {
        total += call(|| {
            past_break.0 += 1;
            look(past_break)
        });
        if leaves {
            break 'replace;
        }
        past_break = Tally(40);
    }
    let each = |_| {
        call(|| {
            nested.0 += 1;
            look(nested)
        })
    };
    total + past_break.0 * 100 + (0..3).map(each).sum::<u32>() * 10_000
}

fn reborrowed(seed: u32) -> u32 {
    let (mut first, mut second, mut early, mut late) = (seed, 7, [seed, 1], [2, 3]);
    let (mut number, mut held) = (&mut first, (&mut early[..], 0));
    let mut work = || {
        *number += 1;
        held.0.reverse();
        held.0[0] += 2;
    };
    (number, held.0) = (&mut second, &mut late);
    work();
    *number += 3;
    held.0[held.1] += 4;
    [first, second, early[0], late[0]].iter().fold(0, |all, each| all * 20 + each)
}

pub fn run(x: In) -> Out {
    let (seed, other) = (x.u.x % 7, x.u.y % 4);
    Out { f: Vec4::ZERO, u: uvec4(moved(seed), kept_past_a_loop(seed, other), borrowed(seed, other < 2), reborrowed(seed)) }
}
