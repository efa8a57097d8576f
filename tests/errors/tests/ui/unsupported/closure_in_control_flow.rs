use core::ops::ControlFlow;
use shades_core::prelude::*;

#[shader]
fn stopped(n: u32) -> u32 {
    let flow: ControlFlow<_> = ControlFlow::Break(|value: u32| value + n);
    if let ControlFlow::Break(add) = flow { add(1) } else { 0 }
}

fn main() {}
