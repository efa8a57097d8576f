use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(#[builtin(clip_distances)] planes: [f32; 1]) -> f32 {
    planes[0]
}

fn main() {}
