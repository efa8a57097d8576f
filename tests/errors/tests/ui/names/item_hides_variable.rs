use shades_core::prelude::*;

#[shader]
fn shade(falloff: f32) -> f32 {
    fn falloff(distance: f32) -> f32 {
        distance.recip()
    }
    falloff(2.0)
}

fn main() {}
