use shades_core::prelude::*;

#[shader]
struct Light {
    color: Color,
}

fn main() {}
