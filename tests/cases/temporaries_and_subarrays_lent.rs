//! A temporary that is lent keeps its changes, and part of an array is an array of its own length.

#![allow(redundant_semicolons)]

use core::iter;

struct Growing(u32);

impl Clone for Growing {
    fn clone(&self) -> Self {
        Self(self.0 + 100)
    }
}

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31).wrapping_add(*value))
}

fn by_pattern(values: &[u32; 4], index: usize) -> u32 {
    let ref mut items = values.iter();
    let ref mut numbers = index..9;
    (items.next(), numbers.next());;
    let mut total = items.next().unwrap() ^ numbers.start as u32;
    for ref mut each in [values.iter(), values[2..].iter()] {
        each.next();
        total = total.rotate_left(3) ^ each.next().unwrap();
    }
    let mut rest = &values[..];
    let ref mut cursor = rest;
    *cursor = &cursor[index..];
    total ^ digest(rest)
}

fn by_borrow(values: &[u32; 4], index: usize) -> u32 {
    let pairs = &mut [(&values[..], 1), (&values[1..], 2)][..];
    pairs[index].1 += 5;
    let both = &mut [values.iter(), values[1..].iter()][..];
    both[index].next();
    let mut total = pairs[0].1 * 10 + both[0].len() as u32;
    for items in Some(values.iter()).iter_mut() {
        items.next();
        total = total * 10 + items.len() as u32;
    }
    total
}

fn subarrays(mut values: [u32; 4], index: usize) -> u32 {
    let [_, rest @ ..] = &mut values;
    let [a, b, c] = rest.each_mut();
    (*a, *b, *c) = (*c, 1, *a);
    let mut many = [1; 20];
    many.each_mut().into_iter().skip(index).for_each(|each| *each += 1);
    let [_, grown @ ..] = &[Growing(1), Growing(2), Growing(3)];
    let mut all = [values.iter(), values[1..].iter(), values[2..].iter()];
    let [_, later @ ..] = &mut all;
    let mut copies = later.clone();
    copies[index].next();
    digest(&[digest(&values), digest(&many), grown.clone()[index].0, copies[0].len() as u32, all[1].len() as u32])
}

/// Each round gets an iterator of its own.
fn cycled(values: &[u32; 4]) -> u32 {
    let mut begun = values.iter();
    begun.next();
    iter::once(begun).cycle().take(2).flatten().fold(0_u32, |digest, value| digest.wrapping_mul(3).wrapping_add(*value))
}

pub fn run(x: In) -> Out {
    let (values, index) = (x.u.to_array(), x.u.z as usize % 2);
    let u = uvec4(by_pattern(&values, index), by_borrow(&values, index), subarrays(values, index), cycled(&values));
    Out { f: Vec4::ZERO, u }
}
