use shades_core::prelude::*;

#[shader]
struct List {
    count: u32,
    items: &'static [f32],
}

#[shader(fragment)]
fn shade(#[storage] _list: &List) -> Vec4 {
    Vec4::ONE
}

fn main() {}
