use shades_core::prelude::*;

#[shader]
fn shade(max: u32) -> u32 {
    let least = max;
    {
        use core::cmp::max;
        max(least, 3)
    }
}

fn main() {}
