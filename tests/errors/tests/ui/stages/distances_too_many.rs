use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position)]
    position: Vec4,
    #[builtin(clip_distances)]
    clip: [f32; 6],
    #[builtin(cull_distances)]
    cull: [f32; 3],
}

#[shader(vertex)]
fn vertex() -> Data {
    loop {}
}

fn main() {}
