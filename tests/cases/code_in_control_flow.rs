//! A `ControlFlow` holds closures and iterators, on either side or on both.

use std::ops::ControlFlow;

fn stopped<F: Fn() -> u32>(last: F, c: bool) -> u32 {
    let flow = if c { ControlFlow::<F, u32>::Break(last) } else { ControlFlow::Continue(3) };
    flow.break_value().map_or(7, |f| f())
}

fn named(x: In) -> u32 {
    stopped(|| x.u.y, x.u.x > 4)
}

fn both(x: In) -> u32 {
    let c = if x.u.x > 4 { ControlFlow::Break(|| x.u.x) } else { ControlFlow::Continue((0..x.u.x).map(|v| v + 1)) };
    match c {
        ControlFlow::Break(f) => f(),
        ControlFlow::Continue(i) => i.sum(),
    }
}

fn unless<I: Iterator<Item = u32>>(i: I, c: bool) -> ControlFlow<u32, I> {
    if c { ControlFlow::Break(3) } else { ControlFlow::Continue(i) }
}

fn total(n: u32) -> ControlFlow<u32, u32> {
    let i = unless((0..n & 7).map(|v| v * 2), n > 9)?;
    ControlFlow::Continue(i.sum())
}

fn question(x: In) -> u32 {
    match total(x.u.x) {
        ControlFlow::Break(v) => v,
        ControlFlow::Continue(v) => v + 100,
    }
}

fn search(x: In) -> u32 {
    let k = x.u.y;
    let c = (0..4u32).try_for_each(|v| {
        if v == x.u.x { ControlFlow::Break(move |w: u32| w ^ v ^ k) } else { ControlFlow::Continue(()) }
    });
    c.break_value().map_or(0, |f| f(8))
}

pub fn run(x: In) -> Out {
    let x = In { u: x.u % 12, ..x };
    Out { f: Vec4::ZERO, u: uvec4(named(x), both(x), question(x), search(x)) }
}
