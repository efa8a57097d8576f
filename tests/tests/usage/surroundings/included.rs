use shades_core::prelude::*;

#[shader]
pub fn run(input: shades_tests::In) -> shades_tests::Out {
    output(vec2(input.a.x, 2.0) + vec2(3.0, input.b.x))
}
