use shades_core::prelude::*;

#[shader]
struct Lamp {
    range: f32,
    #[offset(8)]
    direction: Vec3,
}

#[shader(fragment)]
fn shade(#[uniform] lamp: &Lamp) -> Vec4 {
    lamp.direction.extend(lamp.range)
}

fn main() {}
