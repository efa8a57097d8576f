//! A function hides one that its module imports by a glob, and its caller has a glob of its own.

mod common {
    pub fn hash(value: u32) -> u32 {
        value ^ 3
    }

    pub fn min(first: u32, second: u32) -> u32 {
        first & second
    }
}

use common::*;

enum Side {
    Left,
    Right,
}

fn hash(value: u32) -> u32 {
    common::hash(value).rotate_left(5)
}

fn min(first: u32, second: u32) -> u32 {
    common::min(first, second) ^ 1
}

fn by_side(seed: UVec4) -> u32 {
    use Side::*;
    match if seed.z % 2 == 0 { Left } else { Right } {
        Left => min(seed.x, seed.y),
        Right => hash(seed.x),
    }
}

fn by_order(seed: UVec4) -> u32 {
    use core::cmp::*;
    max(hash(seed.x), seed.y)
}

pub fn run(x: In) -> Out {
    use core::f32::consts::*;
    Out { f: x.a * PI, u: uvec4(hash(x.u.x), min(x.u.x, x.u.y), by_side(x.u), by_order(x.u)) }
}
