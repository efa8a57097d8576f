use shades_core::prelude::*;

#[shader]
struct List {
    count: u32,
    items: [f32],
}

#[shader]
struct Scene {
    time: f32,
    list: List,
}

#[shader(fragment)]
fn shade(#[storage] _scene: &Scene) -> Vec4 {
    Vec4::ONE
}

fn main() {}
