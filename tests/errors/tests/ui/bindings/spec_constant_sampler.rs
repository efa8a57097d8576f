use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[spec_constant] _sampler: Sampler) -> Vec4 {
    Vec4::ONE
}

fn main() {}
