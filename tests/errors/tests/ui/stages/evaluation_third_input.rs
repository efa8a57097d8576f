use shades_core::prelude::*;

#[shader(tess_evaluation(quads))]
fn evaluate(points: [Vec4; 3], _: f32, _: Vec2) -> Vec4 {
    points[0]
}

fn main() {}
