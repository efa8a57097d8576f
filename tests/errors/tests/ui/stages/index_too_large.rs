use shades_core::prelude::*;

#[shader]
struct Data {
    #[location(0, index = 2)]
    color: Vec4,
}

#[shader(fragment)]
fn fragment() -> Data {
    loop {}
}

fn main() {}
