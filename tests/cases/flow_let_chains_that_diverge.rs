//! A chain of `let`s whose branches all leave, or whose first branch can never run.

#![allow(irrefutable_let_patterns, unreachable_code, unused_variables)]

use shades_tests::Trace;

fn both_return(option: Option<u32>, limit: u32) -> u32 {
    if let Some(value) = option
        && value < limit
    {
        return value;
    } else {
        return limit ^ 1;
    }
}

fn never_taken(number: u32) -> Option<[u32; 2]> {
    let flag = if false && let 3 = number % 5 { number > 7 } else { return Some([number, 1]) };
    flag.then_some([2, number]).or(None)
}

fn always_taken(number: u32) -> [u32; 2] {
    let pair = if let copy = number
        && true
    {
        [copy, 3]
    } else {
        return [0, 0];
    };
    [pair[1], pair[0]]
}

pub fn run(input: In) -> Out {
    let mut trace = Trace(0);
    trace.all(never_taken(input.u.x).unwrap_or([9, 9]));
    trace.all(always_taken(input.u.y));
    for turn in 0..4 {
        let flag: bool = if let Some(rest) = input.u.z.checked_sub(turn)
            && rest & 1 == 0
        {
            trace.note(rest);
            continue;
        } else {
            break;
        };
        trace.maybe(flag.then_some(1).or(None));
    }
    Out { f: Vec4::ZERO, u: UVec4::new(trace.0, both_return(input.u.x.checked_sub(5), input.u.w), 0, 0) }
}
