use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(ids: &Texture2D<UVec4>, linear: &Sampler) {
    ids.sample_level(linear, Vec2::ZERO, 0.0);
}

fn main() {}
