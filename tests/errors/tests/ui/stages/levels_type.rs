use shades_core::prelude::*;

#[shader]
struct Levels {
    #[builtin(tess_level_outer)]
    outer: [f32; 3],
    #[builtin(tess_level_inner)]
    inner: [f32; 2],
}

fn main() {}
