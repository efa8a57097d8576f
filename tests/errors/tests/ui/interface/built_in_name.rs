use shades_core::prelude::*;

#[shader(vertex)]
fn vertex(#[builtin(vertex_id)] index: u32) -> Vec4 {
    Vec4::splat(index as f32)
}

fn main() {}
