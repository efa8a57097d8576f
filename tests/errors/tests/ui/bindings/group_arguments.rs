use shades_core::prelude::*;

#[shader(bind_group)]
struct Material<'a> {
    image: &'a Texture2D,
}

#[shader(fragment)]
fn shade(#[bind_group(1)] _material: &Material) -> Vec4 {
    Vec4::ONE
}

fn main() {}
