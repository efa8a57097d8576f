use shades_core::prelude::*;

#[shader]
fn reversed<V: Vec3Swizzles>(vector: V) -> V {
    vector.zyx()
}

fn main() {}
