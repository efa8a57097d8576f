use shades_core::prelude::*;

#[shader]
struct Data {
    #[interpolate(flat, sample)]
    uv: Vec2,
}

fn main() {}
