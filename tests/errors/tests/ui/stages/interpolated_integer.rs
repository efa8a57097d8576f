use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position)]
    position: Vec4,
    #[interpolate(linear)]
    id: u32,
}

#[shader(vertex)]
fn vertex() -> Data {
    loop {}
}

fn main() {}
