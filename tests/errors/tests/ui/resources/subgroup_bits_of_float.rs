use shades_core::prelude::*;

#[shader(compute(1))]
fn stage() {
    subgroup_or(Vec2::ONE);
}

fn main() {}
