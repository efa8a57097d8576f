use shades_core::prelude::*;

#[shader(bind_group)]
struct Material<'a> {
    image: &'a Vec4,
}

#[shader(fragment)]
fn shade(#[bind_group] _material: &Material) -> Vec4 {
    Vec4::ONE
}

fn main() {}
