//! Shared slices are chosen by branches, reassigned in loops and returned from functions.

use shades_tests::Trace;

fn longer<'a>(first: &'a [u32], second: &'a [u32]) -> &'a [u32] {
    if first.len() >= second.len() { first } else { second }
}

fn without_leading_zeros(mut digits: &[u32]) -> &[u32] {
    while let [0, rest @ ..] = digits {
        digits = rest;
    }
    digits
}

fn up_to_odd(values: &[u32]) -> &[u32] {
    for (index, value) in values.iter().enumerate() {
        if value % 2 == 1 {
            return &values[..index];
        }
    }
    values
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (values, cut) = ([x.u.x % 2, x.u.y % 3, x.u.z, x.u.w, 5, 6], (x.i.x & 3) as usize);
    let half = if x.a.x > 0.0 { &values[..cut] } else { &values[cut..] };
    a.all(half.iter().copied());
    a.all(longer(&values[1..3], half).iter().copied());
    b.all(without_leading_zeros(&values).iter().copied());
    b.all(up_to_odd(&values[cut..]).iter().copied());
    let mut rest = &values[..];
    while let Some((first, others)) = rest.split_first() {
        let whole = rest;
        rest = if first % 2 == 0 && !others.is_empty() { &others[1..] } else { others };
        c.note(first ^ whole.len() as u32);
    }
    let mut window = &values[..];
    while window.len() > 1 {
        let (low, high) = window.split_at(window.len() / 2);
        window = match d.note(high[0]) % 3 {
            0 => low,
            _ => high,
        };
    }
    d.note(window[0]);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
