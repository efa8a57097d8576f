//! A built-in index, `+=` on numbers and a later arm see a reference's new target. A call has borrowed the old one.

use core::ops::{AddAssign, Index, IndexMut};

struct Pair([u32; 2]);

impl Index<usize> for Pair {
    type Output = u32;

    fn index(&self, index: usize) -> &u32 {
        &self.0[index]
    }
}

impl IndexMut<usize> for Pair {
    fn index_mut(&mut self, index: usize) -> &mut u32 {
        &mut self.0[index]
    }
}

fn mixed(values: &[u32]) -> u32 {
    values.iter().fold(0, |hash: u32, &value| hash.wrapping_mul(31) ^ value)
}

fn advance(rest: &mut &[u32]) -> usize {
    *rest = &rest[1..];
    0
}

#[rustfmt::skip]
fn built_in(seed: u32, position: usize) -> u32 {
    let (mut first, mut second, values) = ([seed, 1], [20, 2], [5, seed, 7, 8]);
    let mut row = &mut first;
    let through = &mut row;
    through[{ *through = &mut second; position }] += 100;
    let (mut rest, mut rows) = (&values[..], [[&values[..]], [&values[1..]]]);
    let next = rest[advance(&mut rest)];
    let element = rows[position][{ rows[0][0] = &values[2..]; 0 }][0];
    mixed(&[first[position], second[position], next, element])
}

#[rustfmt::skip]
fn called(seed: u32, position: usize) -> u32 {
    let (first, second) = ([seed, 1], [20, 2]);
    let (mut row, mut slice) = (&first, &first[..]);
    let old = [row[{ row = &second; 0 }..][0], slice[{ slice = &second; 0..2 }][position], row[0], slice[0]];
    let (mut early, mut late, mut near, mut far) = (Pair(first), Pair(second), UVec2::ONE, UVec2::ZERO);
    let (mut pair, mut vector) = (&mut early, &mut near);
    pair[{ pair = &mut late; position }] += 100;
    vector[{ vector = &mut far; position }] += 200;
    pair[0] += vector.x;
    mixed(&[mixed(&old), mixed(&early.0), mixed(&late.0), near.x, far.x])
}

#[rustfmt::skip]
fn add_twice<'a, T: AddAssign + Copy>(mut target: &'a mut T, other: &'a mut T, [first, second]: [T; 2]) {
    *target += { target = other; first };
    *target += second;
}

#[rustfmt::skip]
fn updated(seed: u32) -> u32 {
    let (mut first, mut second, mut near, mut far) = (seed, 20, UVec2::ONE, UVec2::ZERO);
    let (mut number, mut vector) = (&mut first, &mut near);
    *number += 1;
    *number += { number = &mut second; 100 };
    *vector += { vector = &mut far; UVec2::splat(seed) };
    vector.x += 3;
    add_twice(&mut first, &mut second, [1000, 2000]);
    mixed(&[first, second, near.x, far.x])
}

#[rustfmt::skip]
fn matched(seed: u32, position: usize) -> u32 {
    let (values, near, far) = ([5, seed, 7], UVec2::splat(seed), UVec2::splat(9));
    let (mut rest, mut vector) = (&values[..], &near);
    let new = match rest { _ if { rest = &values[1..]; position == 0 } => 0, now => now[0] };
    let last = match rest { _ if let Some(0) = { rest = &rest[1..]; rest.first() } => 0, now => now[0] };
    let old = match vector[position] { _ if { vector = &far; seed == 0 } => 1, then => then };
    mixed(&[new, last, old, vector.x])
}

pub fn run(x: In) -> Out {
    let (seed, position) = (x.u.x % 5, x.u.y as usize % 2);
    let u = uvec4(built_in(seed, position), called(seed, position), updated(seed), matched(seed, position));
    Out { f: Vec4::ZERO, u }
}
