use shades_core::prelude::*;

#[shader]
fn distance(hit: Option<Vec3>) -> f32 {
    hit.map_or(0.0, |point| point.normalize())
}

fn main() {}
