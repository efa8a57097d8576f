use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position)]
    #[interpolate(flat)]
    position: Vec4,
}

fn main() {}
