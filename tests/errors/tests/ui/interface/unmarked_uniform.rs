use shades_core::prelude::*;

struct Camera {
    eye: Vec4,
}

#[shader(fragment)]
fn fragment(#[uniform] camera: &Camera) -> Vec4 {
    camera.eye
}

fn main() {}
