use shades_core::prelude::*;

#[shader]
struct Data {
    #[instance]
    offset: Vec2,
}

fn main() {}
