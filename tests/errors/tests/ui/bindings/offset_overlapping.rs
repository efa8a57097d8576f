use shades_core::prelude::*;

#[shader]
struct Lamp {
    direction: Vec3,
    #[offset(8)]
    range: f32,
}

fn main() {}
