use shades_core::prelude::*;

#[shader]
struct Levels {
    #[builtin(tess_level_outer)]
    outer: [f32; 4],
    #[builtin(tess_level_inner)]
    inner: [f32; 2],
}

#[shader(tess_control(3))]
fn control(_: [Vec4; 3]) -> (Levels, Levels) {
    loop {}
}

fn main() {}
