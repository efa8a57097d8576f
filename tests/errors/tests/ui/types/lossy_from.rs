use shades_core::prelude::*;

#[shader]
fn as_float(count: u32) -> f32 {
    f32::from(count)
}

fn main() {}
