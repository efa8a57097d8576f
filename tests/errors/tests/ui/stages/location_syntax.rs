use shades_core::prelude::*;

#[shader]
struct Data {
    #[location(0, blend_src = 1)]
    color: Vec4,
}

fn main() {}
