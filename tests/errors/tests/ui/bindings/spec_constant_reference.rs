use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[spec_constant] _count: &u32) -> Vec4 {
    Vec4::ONE
}

fn main() {}
