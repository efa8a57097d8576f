//! A `switch` may not repeat a label, mix the types of its labels, or run on into the next case.

#![allow(unreachable_patterns)]

pub fn run(x: In) -> Out {
    let repeated = match x.u.x % 5 {
        0 | 1 => 10,
        2 => 20,
        1 | 3 => 30,
        2 => 40,
        _ => 50,
    };
    let signed = match x.i.x {
        i32::MIN => 1,
        -1 => 2,
        0 | 1 => 3,
        _ => 4,
    };
    let mut steps = 0;
    match x.u.y {
        0 => steps += 1,
        1 => {}
        31 => steps += 2,
        u32::MAX => steps += 4,
        _ => {}
    }
    Out { f: x.a, u: uvec4(repeated, signed, steps, 0) }
}
