use shades_core::prelude::*;

#[shader]
struct Data {
    #[location(0, component = 2)]
    color: Vec3,
}

#[shader(fragment)]
fn fragment() -> Data {
    loop {}
}

fn main() {}
