use shades_core::prelude::*;
use std::ops::ControlFlow;

#[shader]
fn stopped<F: Fn() -> u32>(last: F) -> bool {
    let flow = ControlFlow::<F>::Break(last);
    flow.is_break()
}

fn main() {}
