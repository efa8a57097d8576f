//! A `Result` or `ControlFlow` has closures or iterators on both sides, and imported variants tell those apart.

use core::ops::ControlFlow::{Break, Continue};

fn pick<A: Fn(u32) -> u32, B: Fn(u32) -> u32>(is_first: bool, first: A, second: B) -> Result<A, B> {
    if is_first { Ok(first) } else { Err(second) }
}

fn at_one<A: Fn(u32) -> u32, B: Fn(u32) -> u32>(picked: Result<A, B>) -> Result<u32, B> {
    Ok(picked?(1))
}

pub fn run(x: In) -> Out {
    let (few, many) = (x.u.x % 8, x.u.y % 16);
    let (add, scale) = (|value: u32| value + few, |value: u32| value * many);
    let items = if few > 3 { Ok((0..few).map(|item| item + 1)) } else { Err((0..many).filter(|item| item % 2 == 0)) };
    let iterated = match items.map(|items| items.skip(1)).map_err(Iterator::rev) {
        Ok(items) => items.sum(),
        Err(items) => items.fold(0, |digits, item| digits * 3 + item),
    };
    let flow = if few > 3 { Break(add) } else { Continue(scale) };
    let flowed = match flow {
        Break(add) => add(1),
        Continue(scale) => scale(2),
    };
    let mapped = (few > 1).then_some(add).ok_or(scale).map_or_else(|scale| scale(3), |add| add(4));
    let generic = at_one(pick(few > 2, add, scale)).unwrap_or_else(|scale| scale(5));
    Out { f: Vec4::ZERO, u: uvec4(iterated, flowed, mapped, generic) }
}
