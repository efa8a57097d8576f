use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position)]
    position: Vec4,
    #[builtin(position)]
    again: Vec4,
}

#[shader(vertex)]
fn vertex() -> Data {
    loop {}
}

fn main() {}
