use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(#[interpolate(flat)] _: (f32, f32)) {}

fn main() {}
