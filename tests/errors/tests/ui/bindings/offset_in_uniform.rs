use shades_core::prelude::*;

#[shader]
struct Blur {
    weights: [f32; 4],
    #[offset(16)]
    radius: f32,
}

#[shader(fragment)]
fn shade(#[uniform] blur: &Blur) -> Vec4 {
    Vec4::from(blur.weights) * blur.radius
}

fn main() {}
