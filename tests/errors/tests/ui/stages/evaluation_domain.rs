use shades_core::prelude::*;

#[shader(tess_evaluation(quads, triangles))]
fn evaluate(points: [Vec4; 3]) -> Vec4 {
    points[0]
}

fn main() {}
