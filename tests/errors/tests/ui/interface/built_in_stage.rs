use shades_core::prelude::*;

#[shader(fragment)]
fn fragment(#[builtin(vertex_index)] index: u32) -> Vec4 {
    Vec4::splat(index as f32)
}

fn main() {}
