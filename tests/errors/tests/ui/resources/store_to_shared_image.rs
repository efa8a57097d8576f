use shades_core::prelude::*;

#[shader(compute(1))]
fn stage(target: &Image2D<R32Float>) {
    target.store(UVec2::ZERO, 1.0);
}

fn main() {}
