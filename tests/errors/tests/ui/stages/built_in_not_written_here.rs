use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position)]
    position: Vec4,
    #[builtin(frag_depth)]
    depth: f32,
}

#[shader(vertex)]
fn vertex() -> Data {
    loop {}
}

fn main() {}
