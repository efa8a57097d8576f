//! A `switch` may not repeat a label, mix the types of its labels, or run on into the next case.

#![allow(unreachable_patterns)]

/// The inner guard never ends, and the `break` before it is still the loop's.
fn beside_a_guard_that_returns(first: u32) -> u32 {
    const IS_OFF: bool = true;
    let mut total = 0;
    for round in 0..4 {
        match (first % 5 + round) % 5 {
            0 => break,
            1 => match round {
                _ if {
                    if IS_OFF {
                        return total + 7;
                    }
                    round > 1
                } => total += 1,
                _ => total += 2,
            },
            2 => total += 3,
            _ => total += 4,
        }
        total += 100;
    }
    total
}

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
    Out { f: x.a, u: uvec4(repeated, signed, steps, beside_a_guard_that_returns(x.u.z)) }
}
