//! Open ranges are constants, and `..end` is a struct like any other.

use core::ops::{RangeFrom, RangeTo, RangeToInclusive};

struct Limits {
    counts: RangeFrom<u32>,
    weights: RangeTo<f32>,
}

const LIMITS: [Limits; 2] = [Limits { counts: 3.., weights: ..0.5 }, Limits { counts: 5.., weights: ..0.0 }];
const TAIL: RangeFrom<usize> = 1..;
const HEADS: [RangeToInclusive<usize>; 2] = [..=2, ..=1];

fn widen(range: &mut RangeToInclusive<usize>) {
    let RangeToInclusive { end } = range;
    *end += 1;
}

fn narrowed(range: RangeTo<i32>) -> RangeTo<i32> {
    ..range.end - 1
}

pub fn run(x: In) -> Out {
    let values = [1, 2, x.u.x % 5, 4];
    let (limits, mut tail) = (&LIMITS[x.u.y as usize % 2], TAIL);
    tail.next();
    let mut head = HEADS[x.u.z as usize % 2];
    widen(&mut head);
    let mut growing = ..1_usize;
    let before = growing;
    for _ in 0..x.u.w % 3 {
        growing.end += 1;
    }
    let tests = [limits.weights.contains(&x.a.x), narrowed(..x.i.x % 5).contains(&0), growing == before];
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            values[tail].iter().chain(&values[TAIL]).sum::<u32>() * 10 + limits.counts.start,
            values[head].iter().sum(),
            values[growing].iter().sum(),
            tests.into_iter().fold(0, |bits, bit| bits * 2 + bit as u32),
        ),
    }
}
