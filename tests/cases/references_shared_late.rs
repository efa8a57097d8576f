//! A `&mut` becomes a `&`, or a shorter `&mut`, also where no written type says so in full.

use shades_tests::Trace;

struct Filter<F: Fn() -> u32>(F, u32);

fn declared(lent: &mut [u32], shared: &[u32], is_lent: bool) -> usize {
    let chosen: &[u32];
    if is_lent {
        chosen = lent
    } else {
        chosen = shared
    }
    chosen.len()
}

fn joined(lent: &mut [u32], shared: &[u32], which: usize) -> [usize; 3] {
    let branch = if which == 0 { &mut *lent } else { shared }.len();
    let arm = match which {
        0 => shared,
        1 => &mut *lent,
        _ => &shared[1..],
    };
    [branch, arm.len(), [lent, shared][which % 2].len()]
}

fn beside_closure<F: Fn() -> u32>(lent: &mut [u32; 2], shared: &[u32], make: F, is_shared: bool) -> usize {
    let mut pair: (&[u32], F) = (lent, make);
    if is_shared {
        pair.0 = shared;
    }
    pair.0.len()
}

fn through_the_library(lent: &mut [u32], shared: &[u32], is_shared: bool) -> [usize; 2] {
    let mut fallback = is_shared.then_some(shared).unwrap_or(&mut *lent);
    if !is_shared {
        fallback = &fallback[1..];
    }
    let len = fallback.len();
    let mut maybe: Option<&[u32]> = true.then_some(lent);
    if is_shared {
        maybe = Some(shared);
    }
    [len, maybe.unwrap().len()]
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (mut pair, single, is_even) = ([x.u.y, x.u.z], [x.u.w], x.u.x & 1 == 0);
    a.note(declared(&mut pair, &single, is_even) as u32);
    a.all(joined(&mut pair, &single, x.u.x as usize % 3).map(|len| len as u32));
    a.note(beside_closure(&mut pair, &single, || 1, is_even) as u32);
    a.all(through_the_library(&mut [1, 2, 4], &single, is_even).map(|len| len as u32));

    let mut open: &[_] = &mut pair;
    if is_even {
        open = &single;
    }
    b.note(open.len() as u32);
    let mut value = x.u.y;
    let annotated: &_ = if is_even { &mut value } else { &7 };
    b.note(*annotated);
    b.note(*if is_even { &mut value } else { &8 });
    let range: core::ops::RangeTo<&u32> = ..&mut value;
    b.note(*range.end);

    let mut whole = &mut pair;
    let shorter: &mut [_; 2] = &mut whole;
    *shorter = [5, x.u.x];
    c.all(pair);
    let mut lent = &mut value;
    let member: (&mut u32, u32) = (&mut lent, 1);
    *member.0 ^= member.1;
    c.note(value);

    let make = || 1;
    let (mut first, second) = (Filter(make, x.u.z), Filter(make, x.u.w));
    let filter: &Filter<_>;
    if is_even {
        filter = &mut first
    } else {
        filter = &second
    }
    d.all([filter.0(), filter.1]);
    let behind: &mut Option<&[u32]> = &mut Some(&pair);
    d.note(behind.unwrap()[1]);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
