use shades_core::prelude::*;

#[shader]
struct Data {
    #[location(0, component = 2)]
    turn: Mat2,
}

#[shader(fragment)]
fn fragment() -> Data {
    loop {}
}

fn main() {}
