use shades_core::prelude::*;

#[shader(fragment(early))]
fn fragment() {}

fn main() {}
