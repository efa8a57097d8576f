use shades_core::prelude::*;

#[shader(tess_evaluation(quads))]
fn evaluate(point: Vec4) -> Vec4 {
    point
}

fn main() {}
