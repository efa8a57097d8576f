use shades_core::prelude::*;

#[shader]
struct Material {
    name: String,
    roughness: f32,
}

fn main() {}
