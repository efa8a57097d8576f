use shades_core::prelude::*;

#[shader(vertex)]
fn vertex(position: Vec4) -> Vec4 {
    position
}

#[shader]
struct Levels {
    #[builtin(tess_level_outer)]
    outer: [f32; 4],
    #[builtin(tess_level_inner)]
    inner: [f32; 2],
}

#[shader(tess_control(3))]
fn control(corners: [Vec4; 3]) -> (Vec4, Levels) {
    (corners[0], Levels { outer: [1.0; 4], inner: [1.0; 2] })
}

#[shader(tess_evaluation(isolines))]
fn evaluate(points: [Vec4; 3]) -> Vec4 {
    points[0]
}

#[shader(geometry)]
fn geometry(_: [Vec4; 3], _: &mut LineStrip<Vec4, 2>) {}

fn main() {
    vertex::stage().tessellate(control::stage(), evaluate::stage()).geometry(geometry::stage());
}
