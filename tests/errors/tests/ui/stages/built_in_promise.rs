use shades_core::prelude::*;

#[shader]
struct Data {
    #[builtin(position, less_equal)]
    position: Vec4,
}

#[shader(vertex)]
fn vertex() -> Data {
    loop {}
}

fn main() {}
