use shades_core::prelude::*;

#[shader]
struct Levels {
    #[builtin(tess_level_outer)]
    outer: [f32; 4],
    #[builtin(tess_level_inner)]
    inner: [f32; 2],
}

#[shader(tess_control(3))]
fn control(corners: [Vec4; 3], _: f32) -> (Vec4, Levels) {
    (corners[0], Levels { outer: [1.0; 4], inner: [1.0; 2] })
}

fn main() {}
