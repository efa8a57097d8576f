use shades_core::prelude::*;

#[shader]
enum Fog {
    Clear,
    Dense(#[offset(16)] f32),
}

fn main() {}
