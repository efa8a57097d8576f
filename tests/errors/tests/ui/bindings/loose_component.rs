use shades_core::prelude::*;

#[shader(fragment)]
fn shade(#[uniform] #[location(0, component = 1)] _time: f32) -> Vec4 {
    Vec4::ONE
}

fn main() {}
