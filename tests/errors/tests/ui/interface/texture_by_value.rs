use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(albedo: Texture2D) -> Vec4 {
    albedo.load(UVec2::ZERO)
}

fn main() {}
