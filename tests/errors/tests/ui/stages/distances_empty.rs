use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position)]
    position: Vec4,
    #[builtin(clip_distances)]
    planes: [f32; 0],
}

#[shader(vertex)]
fn vertex() -> Data {
    loop {}
}

fn main() {}
