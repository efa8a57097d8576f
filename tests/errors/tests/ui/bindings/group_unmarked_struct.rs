use shades_core::prelude::*;

#[shader]
struct Material<'a> {
    image: &'a Texture2D,
}

#[shader(fragment)]
fn shade(#[bind_group] _material: &Material) -> Vec4 {
    Vec4::ONE
}

fn main() {}
