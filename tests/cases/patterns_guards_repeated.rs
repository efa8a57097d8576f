//! A guard runs once for each alternative that matches, even if they are equal literals or constants.

#![allow(unreachable_patterns)]

use shades_tests::Trace;

struct Slots;

impl Slots {
    const FIRST: u32 = 1;
    const DEFAULT: u32 = 1;
}

pub fn run(input: In) -> Out {
    let mut trace = Trace(0);
    let literals = match input.u.x % 4 {
        2 | 1 | 0x1 if trace.test(input.a.x > 0.0) => 5,
        _ => 6,
    };
    let constants = match input.u.y % 4 {
        Slots::FIRST | Slots::DEFAULT if trace.test(input.a.y > 0.0) => 7,
        _ => 8,
    };
    let mixed = matches!(input.i.x, i32::MIN | -2_147_483_648 | 0 if trace.test(input.a.z > 0.0));
    Out { f: Vec4::ZERO, u: UVec4::new(trace.0, literals, constants, mixed as u32) }
}
