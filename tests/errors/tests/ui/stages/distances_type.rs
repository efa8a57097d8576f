use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(clip_distances)]
    planes: Vec4,
}

fn main() {}
