use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[spec_constant(value = 1)] _count: u32) -> Vec4 {
    Vec4::ONE
}

fn main() {}
