use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position)]
    position: Vec4,
    #[location(0, index = 1)]
    color: Vec4,
}

#[shader(vertex)]
fn vertex() -> Data {
    loop {}
}

fn main() {}
