//! Ranges in place of positions, and slices that exchange elements which are slices.

use core::convert::identity;
use core::ops::RangeInclusive;
use core::slice::GetDisjointMutError;

fn digits(first: u32, values: &[u32]) -> u32 {
    values.iter().fold(first, |all, value| all.wrapping_mul(10).wrapping_add(*value))
}

fn mixed(parts: Result<[&mut [u32]; 2], GetDisjointMutError>) -> u32 {
    match parts {
        Ok([first, second]) => {
            first.iter_mut().for_each(|value| *value += second[0]);
            second[1] = first.len() as u32;
            0
        }
        Err(GetDisjointMutError::IndexOutOfBounds) => 1,
        Err(GetDisjointMutError::OverlappingIndices) => 2,
    }
}

fn disjoint(start: usize, end: usize) -> u32 {
    let mut values = [1, 2, 3, 4, 5, 6];
    let open = mixed(values.get_disjoint_mut([start..end, 3..5]));
    let closed = mixed(values.get_disjoint_mut([RangeInclusive::new(start, end), 3..=4]));
    digits(open * 3 + closed, &values)
}

fn unchecked(start: usize) -> u32 {
    let mut values = [1, 2, 3, 4, 5, 6];
    // SAFETY: `start` is less than 4.
    unsafe {
        values.get_unchecked_mut(start..)[0] = 9;
        digits(0, values.get_unchecked(1..=start + 1))
    }
}

fn exchanged(x: UVec4) -> u32 {
    let (long, short) = ([1, 2, 3], [x.x % 9, 5]);
    let (mut own, mut other) = ([&long[..], &short, &long[2..]], [&short[1..], &long[1..]]);
    own[x.y as usize % 2..][..2].swap_with_slice(&mut other);
    own.into_iter().chain(other).fold(0, digits)
}

pub fn run(x: In) -> Out {
    let every_pair = (0..64).fold(0_u32, |all, pair| all.wrapping_mul(31).wrapping_add(disjoint(pair / 8, pair % 8)));
    let sum = [Some(x.u.x % 9), None].into_iter().filter_map(identity).chain(RangeInclusive::new(1, x.u.y % 5)).sum();
    let is_inside = RangeInclusive::new(0.0, 1.0).contains(&x.a.x);
    Out {
        f: Vec4::splat(is_inside as u32 as f32),
        u: uvec4(every_pair, unchecked(x.u.x as usize % 4), exchanged(x.u), identity(sum)),
    }
}
