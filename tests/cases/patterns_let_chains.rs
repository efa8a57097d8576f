//! Chains of `let` and conditions in `if` and `while`, as statements and as values.

use shades_tests::Trace;

fn half(n: u32, trace: &mut Trace) -> Option<u32> {
    (trace.note(n) % 2 == 0).then_some(n / 2)
}

fn quarter_or(n: u32, trace: &mut Trace) -> u32 {
    if let Some(n) = half(n, trace)
        && let Some(n) = half(n, trace)
    {
        n
    } else {
        return n ^ 1;
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let value = if let Some(first) = half(x.u.x, &mut a)
        && a.test(first > 4)
        && let Some(second) = half(x.u.y, &mut a)
    {
        first ^ second
    } else if x.a.x > 0.0
        && let 1..=9 | 31 = x.u.z
    {
        1
    } else {
        2
    };
    a.note(value);
    let mut n = x.u.w;
    while n > 0
        && let Some(next) = half(n, &mut b)
        && let (low, 0..100_000) = (next & 7, next >> 12)
    {
        n = next;
        if low == 4 {
            continue;
        }
        b.note(low);
    }
    let quarter = quarter_or(x.u.y, &mut c);
    c.note(quarter);
    for turn in 0..4 {
        if let Some(n) = half(x.u.x >> turn, &mut d)
            && n % 3 == 0
        {
            break;
        } else if let n = x.u.y >> turn
            && n % 3 == 0
        {
            continue;
        }
        let Some(1.. | 0) = half(x.u.z >> turn, &mut d) else { continue };
        d.note(turn);
    }
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
