//! `if let` as a guard: its bindings reach the arm, and a miss goes on to the next arm.

fn halved(n: u32, calls: &mut u32) -> Option<u32> {
    *calls += 1;
    n.is_multiple_of(2).then_some(n / 2)
}

pub fn run(x: In) -> Out {
    let mut calls = 0;
    let mut pair = (x.u.x % 8, x.u.y % 8);
    let chosen = match pair {
        (0, _) => 100,
        (n, 1..4) | (_, n) if let Some(half) = halved(n, &mut calls) && half > 0 && let Some(q) = halved(half, &mut calls) => {
            pair.0 = 0;
            half * 10 + q
        }
        (n, _) if n > 5 => 200,
        (mut n, m) if let 1..=3 = n + m => {
            n += 7;
            n
        }
        _ => 300,
    };

    let mut sum = 0;
    for step in 0..6 {
        sum += match (x.u.z >> step) % 4 {
            n if let Some(0) = halved(n, &mut calls) => continue,
            3 if let 4.. = step => break,
            n => n,
        };
    }
    Out { f: x.a, u: uvec4(chosen, calls, pair.0, sum) }
}
