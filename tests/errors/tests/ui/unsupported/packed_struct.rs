use shades_core::prelude::*;

#[shader]
#[repr(C, packed)]
struct Vertex {
    index: u32,
    weight: f32,
}

#[shader]
fn weighted(vertex: Vertex) -> f32 {
    vertex.weight * vertex.index.count_ones() as f32
}

fn main() {}
