//! A `&mut` is itself swapped, replaced, taken and made shared, where it is always known what it leads to.

use core::mem;

struct Pairs<'a>(&'a mut [u32]);

impl<'a> Iterator for Pairs<'a> {
    type Item = &'a mut [u32];

    fn next(&mut self) -> Option<&'a mut [u32]> {
        let (pair, rest) = mem::take(&mut self.0).split_at_mut_checked(2)?;
        self.0 = rest;
        Some(pair)
    }
}

fn bump(mut counter: Option<&mut u32>) {
    for step in 1..3 {
        if let Some(counter) = counter.as_deref_mut() {
            *counter += step;
        }
    }
}

fn advance<'a>(rest: &mut &'a mut [u32]) -> Option<&'a mut u32> {
    let (first, others) = mem::replace(rest, &mut []).split_first_mut()?;
    *rest = others;
    Some(first)
}

fn redirect<T>(reference: &mut T, other: T) {
    *reference = other;
}

pub fn run(x: In) -> Out {
    let (mut a, mut b, mut c) = (x.u.x % 9, x.u.y % 9, 5);
    let (mut from, mut to) = (&mut a, &mut b);
    mem::swap(&mut from, &mut to);
    *to += *from;
    mem::swap(from, to);
    *mem::replace(&mut to, &mut c) *= 3;
    *to += from.count_ones();
    let mut target = &mut a;
    redirect(&mut target, &mut c);
    *target += 1;

    let mut shared = &x.u.z;
    let before = *shared % 7;
    shared = &mut a;
    let seen = before + *shared;
    bump((x.u.w > 9).then_some(&mut b));

    let mut all = [a, b, c, seen, 1];
    for pair in Pairs(&mut all[..3 + x.u.w as usize % 3]) {
        pair.swap(0, 1);
    }
    Pairs(&mut all).for_each(|pair| pair[0] += pair[1]);
    let mut rest: &mut [u32] = &mut all;
    while let Some(first) = advance(&mut rest) {
        *first += rest.len() as u32;
    }

    // The variable holds nothing when the loop is first linked.
    let mut best: Option<&mut u32> = None;
    for item in &mut all {
        if best.as_ref().is_none_or(|best| **best < *item) {
            best = Some(item);
        }
    }
    if let Some(best) = best {
        *best = 2;
    }

    let mut outcome = if x.u.x > 9 { Ok(all[4]) } else { Err(x.a.x) };
    match outcome.as_mut() {
        Ok(number) => *number += 1,
        Err(error) => *error *= 2.0,
    }
    outcome.iter_mut().for_each(|number| *number *= 2);
    let f = Vec4::splat(outcome.map_or_else(|error| error, |number| number as f32));
    Out { f, u: uvec4(all[0], all[1], all[2], all[3]) }
}
