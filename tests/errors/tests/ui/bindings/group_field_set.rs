use shades_core::prelude::*;

#[shader(bind_group)]
struct Material<'a> {
    #[binding(set = 1)]
    image: &'a Texture2D,
}

#[shader(fragment)]
fn shade(#[bind_group] _material: &Material) -> Vec4 {
    Vec4::ONE
}

fn main() {}
