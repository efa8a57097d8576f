use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(uv: Vec2) -> Vec4 {
    uv.xyxy()
}

fn main() {}
